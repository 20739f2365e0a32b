#!/usr/bin/env bash
# Usage: sdk_test.sh BUILD | --installed PREFIX
# Installs from the folder BUILD, builds the installed C++ example against that
# prefix alone, and gives it to check-game.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
if [[ $1 == --installed ]]; then
  prefix=$2
else
  # It is moved, so that no path of the install can be relied on.
  for component in tools sdk; do cmake --install "$1" --prefix "$scratch/staged" --component $component >/dev/null; done
  prefix=$scratch/prefix
  mv "$scratch/staged" "$prefix"
fi

# Each installed header must find all that it includes.
while read -r header; do
  [[ -f $prefix/include/retake/$header ]] || { echo "$header is included, but not installed." && exit 1; }
done < <(grep -rhoP '#include "\K(common|sim_server|retake)/[^"]+' "$prefix/include/retake")

cmake -S "$prefix/share/doc/retake/docs/examples/cpp" -B "$scratch/build" -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" >/dev/null
cmake --build "$scratch/build"
"$prefix/bin/retake-replay" check-game --game "$scratch/build/drift" --ticks 50 --json | tee "$scratch/result"
jq -e '[.subjects[].checks[] | select(.outcome != "passed" or (.findings | length) > 0) | .check]
  - ["patch", "skipping"] == []' "$scratch/result"
