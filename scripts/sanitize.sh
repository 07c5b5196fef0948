#!/bin/sh
# Usage: sanitize.sh PRESET PATTERN. Runs the tests that match in that preset's build, and fails if
# any process has made a report, even one whose exit status no test looks at.
set -eu
cd "$(dirname "$0")/.."

reports=$PWD/build/$1/reports
rm -rf "$reports"
mkdir "$reports"
log="log_path='$reports/report'"
export ASAN_OPTIONS="$log"
export UBSAN_OPTIONS="$log:print_stacktrace=1"
export TSAN_OPTIONS="$log:suppressions='$PWD/tests/tsan.supp'"

status=0
ctest --test-dir "build/$1" --output-on-failure --no-tests=error --timeout 1200 \
  -j"${JOBS:-1}" -R "$2" || status=1
for report in "$reports"/*; do
  [ -e "$report" ] || continue
  cat "$report"
  status=1
done
exit $status
