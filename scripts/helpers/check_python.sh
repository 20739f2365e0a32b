#!/usr/bin/env bash
# Checks the style and the types of the Python examples.
set -euo pipefail
cd "$(dirname "$0")/../.."
stubs=$(mktemp -d)
trap 'rm -rf "$stubs"' EXIT

protoc -Iproto "--mypy_out=quiet:$stubs" proto/retake/v1/*.proto
touch "$stubs"/retake/{,v1/}__init__.pyi
/usr/bin/python3 -m flake8 docs/examples docs/examples/*/run
for program in docs/examples/*/run; do
  MYPYPATH=$stubs:docs/examples:${program%/*} /usr/bin/python3 -m mypy --strict "--cache-dir=$stubs/cache" "$program"
done
