#!/bin/bash
# Makes the folder $1 a Python environment with Snowflake's connector and pandas, unless it is one.
set -euo pipefail

folder=$1
version=4.1.1
[[ -f $folder/firn-has-$version ]] && exit

with_pip() {
  python3 -m venv "$folder" &&
    "$folder/bin/pip" install --quiet --retries 1 "snowflake-connector-python[pandas]==$version"
}

with_conda() {
  micromamba create --yes --quiet --prefix "$folder" --channel conda-forge \
    python=3.11 "snowflake-connector-python=$version" pandas pyarrow
}

rm -rf "$folder"
if ! with_pip; then
  echo "pip did not install the connector; trying conda-forge" >&2
  rm -rf "$folder"
  with_conda
fi
touch "$folder/firn-has-$version"
