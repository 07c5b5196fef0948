#!/bin/bash
# Makes the folder $1 an environment with conda-forge's Trino and its Java, unless it is one.
set -euo pipefail

folder=$1
version=434
[[ -f $folder/firn-has-$version ]] && exit

if ! command -v micromamba >/dev/null; then
  echo "Trino comes from conda-forge: install micromamba, and try again" >&2
  exit 1
fi
rm -rf "$folder"
micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "trino-server=$version"
touch "$folder/firn-has-$version"
