# A thin front for CMake. Each target first installs the Debian packages that it lacks.

PRESET ?= release
JOBS ?= $(shell nproc)
BUILD = cmake --build --preset $(PRESET) -j$(JOBS)
PYTHON ?= python3
SEED ?= 1
PREFIX ?= /usr/local

BUILD_PACKAGES = ca-certificates ccache cmake g++ mold ninja-build pkg-config python3 tzdata \
	libcctz-dev libcli11-dev libedit-dev libfmt-dev libgmock-dev libgtest-dev libjemalloc-dev \
	libre2-dev libssl-dev libyaml-cpp-dev nlohmann-json3-dev npm zlib1g-dev \
	libcpp-httplib-dev libflatbuffers-dev libspdlog-dev
TEST_PACKAGES = chromium git openssl python3-jinja2 python3-yaml
LINT_PACKAGES = clang-format clang-tidy flake8 mypy python3-jinja2

CXX_FILES = $(shell find bench src tests -name node_modules -prune -o -name '*.cpp' -print -o -name '*.h' -print)
PYTHON_FILES = $(shell find bench examples scripts src tests -name node_modules -prune -o -name '*.py' -print)

NODE_CLIENT = tests/clients/node
WEB_MODULES = web/node_modules/.package-lock.json
CONNECTOR ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/firn/python-connector
TRINO ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/firn/trino-434

.PHONY: all configure install package test test-clients fuzz fuzz-parsers torture sanitize demo demo-console bench bench-clients bench-scheduler lint format clean
.PHONY: test-cluster bench-cluster
.NOTPARALLEL:

all: configure
	$(BUILD) --target firn

configure:
	@scripts/install_packages.sh $(BUILD_PACKAGES)
	@test -f build/$(PRESET)/build.ninja || cmake --preset $(PRESET)

install: all
	cmake --install build/$(PRESET) --prefix "$(PREFIX)"

package: all
	@scripts/install_packages.sh dpkg-dev file
	cpack --config build/$(PRESET)/CPackConfig.cmake -B build/packages

$(NODE_CLIENT)/node_modules: $(NODE_CLIENT)/package-lock.json
	cd $(NODE_CLIENT) && npm ci
	@touch $@

$(WEB_MODULES): web/package-lock.json
	cd web && npm ci --prefer-offline

test: configure $(NODE_CLIENT)/node_modules $(WEB_MODULES)
	@scripts/install_packages.sh $(TEST_PACKAGES)
	$(BUILD)
	ctest --test-dir build/$(PRESET) --output-on-failure -j$(JOBS)

test-clients: all
	@scripts/install_packages.sh python3-venv
	scripts/install_connector.sh $(CONNECTOR)
	FIRN=build/$(PRESET)/firn PYTHONPATH=tests $(CONNECTOR)/bin/python -B tests/clients/python/connector.py

test-cluster: all
	scripts/install_trino.sh $(TRINO)
	FIRN=build/$(PRESET)/firn TRINO=$(TRINO) PYTHONPATH=tests $(PYTHON) -B -m cluster.on_trino $(ARGS)

fuzz: all
	FIRN=build/$(PRESET)/firn PYTHONPATH=tests $(PYTHON) -m fuzz --queries 20000 --seed $(SEED) --jobs $(JOBS)

fuzz-parsers:
	@scripts/install_packages.sh clang libclang-rt-dev llvm
	$(MAKE) configure PRESET=asan
	cmake --build --preset asan -j$(JOBS) --target fuzz_parsers
	FIRN=build/asan/firn PYTHONPATH=tests $(PYTHON) -m parser_fuzz $(ARGS)

torture: all
	FIRN=build/$(PRESET)/firn PYTHONPATH=tests $(PYTHON) -B -m torture --seed $(SEED) --jobs $(JOBS)

sanitize:
	@scripts/install_packages.sh clang libclang-rt-dev llvm
	$(MAKE) all PRESET=asan
	cmake --build --preset asan -j$(JOBS) --target firn_tests
	JOBS=$(JOBS) scripts/sanitize.sh asan '^(unit|sql/.*|faults/(concurrency|stopped_statement|restart)|keeping/backup)$$'
	$(MAKE) all PRESET=tsan
	JOBS=$(JOBS) scripts/sanitize.sh tsan '^(faults/(concurrency|stopped_statement|restart)|keeping/backup)$$'

demo: all
	build/$(PRESET)/firn demo

demo-console: all
	@FIRN=build/$(PRESET)/firn PYTHONPATH=tests $(PYTHON) -B examples/console/live_demo.py $(ARGS)

bench: all
	@scripts/install_packages.sh gnuplot-nox
	FIRN=build/$(PRESET)/firn PYTHONPATH=tests $(PYTHON) bench/run.py --plot build/speed-up.svg $(ARGS)

bench-clients: all
	FIRN=build/$(PRESET)/firn PYTHONPATH=tests $(PYTHON) bench/clients.py $(ARGS)

bench-cluster: all
	scripts/install_trino.sh $(TRINO)
	FIRN=build/$(PRESET)/firn TRINO=$(TRINO) PYTHONPATH=tests $(PYTHON) -B bench/cluster_refresh.py $(ARGS)

bench-scheduler: configure
	$(BUILD) --target scheduler_bench
	build/$(PRESET)/scheduler_bench $(ARGS)

lint: configure $(NODE_CLIENT)/node_modules $(WEB_MODULES)
	@scripts/install_packages.sh $(LINT_PACKAGES)
	@clang-format --dry-run --Werror $(CXX_FILES)
	flake8 $(PYTHON_FILES)
	mypy $(PYTHON_FILES)
	cd $(NODE_CLIENT) && npx --no eslint .
	cd web && npm run --silent lint
	cmake --preset $(PRESET) --log-level=WARNING
	$(PYTHON) scripts/tidy.py build/$(PRESET)

format: $(WEB_MODULES)
	@scripts/install_packages.sh clang-format
	@clang-format -i $(CXX_FILES)
	@cd web && npm run --silent format

clean:
	rm -rf build
