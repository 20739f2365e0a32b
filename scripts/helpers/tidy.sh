#!/usr/bin/env bash
# Usage: tidy.sh [PATTERN]
# Runs clang-tidy on every target, or on those whose folder matches PATTERN.
# Each target is one unity file, so that its headers are parsed once.
set -euo pipefail
cd "$(dirname "$0")/../.."

cmake --preset lint --log-level=WARNING >/dev/null
cmake --build build/lint --target retake_generated >/dev/null

plugin=build/lint/tidy_plugin.so
if [[ ! $plugin -nt scripts/helpers/tidy_plugin.cc ]]; then
  llvm=$(dirname "$(realpath "$(command -v clang-tidy)")")/..
  c++ -std=c++17 -Wall -Wextra -Werror -shared -fPIC -isystem "$llvm/include" scripts/helpers/tidy_plugin.cc -o "$plugin"
fi

mapfile -t files < <(
  jq -r --arg root "$PWD/" --arg pattern "${1:-}" '.[].file | ltrimstr($root)
    | select(test("^build/lint/proto/|precompiled") | not) | select(test($pattern))' \
    build/lint/compile_commands.json
)
if ((${#files[@]} == 0)); then
  echo "tidy.sh: no target matches '${1:-}'" >&2
  exit 2
fi
# The commands are GCC's, which has warning options that Clang lacks. With modules on, clang-tidy 14 preprocesses
# a second time without builtins, which SpiderMonkey's headers refuse.
printf '%s\0' "${files[@]}" |
  xargs -0 -n 1 -P 2 clang-tidy -p build/lint --quiet --load="$plugin" --checks=retake-own-code-only \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-Xclang --extra-arg=-fno-cxx-modules 2>&1 |
  sed -E '/^[0-9]+ warnings? generated\.$/d'
