#!/usr/bin/env bash
# Checks the style and the types of the Python examples, scripts and tests.
set -euo pipefail
cd "$(dirname "$0")/../.."
stubs=$(mktemp -d)
trap 'rm -rf "$stubs"' EXIT

/usr/bin/python3 -m flake8 docs/examples docs/examples/*/run scripts tests
/usr/bin/python3 -m mypy --strict "--cache-dir=$stubs/cache" scripts/helpers/zero_ad
/usr/bin/python3 -m mypy --strict "--cache-dir=$stubs/cache" --explicit-package-bases tests/*/*.py

# Debian 12 has no stubs for Protobuf. Its containers are annotated, and
# scripts/helpers/python has the little else that the examples use.
protoc -Iproto "--mypy_out=quiet:$stubs" proto/retake/v1/*.proto
cp -r scripts/helpers/python/google "$stubs"
cp /usr/lib/python3/dist-packages/google/protobuf/internal/containers.py "$stubs/google/protobuf/internal"
find "$stubs" -mindepth 1 -type d -exec touch {}/__init__.pyi \;
for program in docs/examples/*/run; do
  MYPYPATH=$stubs:docs/examples:${program%/*} /usr/bin/python3 -m mypy \
    --config-file=scripts/helpers/python/mypy.ini "--cache-dir=$stubs/cache" "$program"
done
