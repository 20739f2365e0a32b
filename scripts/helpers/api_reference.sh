#!/usr/bin/env bash
# Rewrites the end of docs/api.md from the .proto files. With --check, only fails if it is stale.
set -euo pipefail
cd "$(dirname "$0")/../.."
export LC_ALL=C

page=docs/api.md
listed=$(echo {errors,impact,members,modes,outline,questions,session,sharing,snapshot,timeline}.proto)
current=$(
  sed '/^<!-- .*api_reference.sh/q' "$page"
  awk -v listed="$listed" -f scripts/helpers/api_reference.awk proto/retake/v1/*.proto
)
if [[ ${1-} != --check ]]; then
  echo "$current" >"$page"
elif ! diff -u "$page" - <<<"$current"; then
  echo "$page is stale; run scripts/helpers/api_reference.sh" >&2
  exit 1
fi
