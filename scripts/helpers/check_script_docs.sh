#!/usr/bin/env bash
# Type-checks docs/retake.d.ts, and the JavaScript in the manual against it.
set -euo pipefail
cd "$(dirname "$0")/../.."

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
# Each example becomes a function. Lines keep their numbers.
awk '/^```js$/ { print "function example" NR "() {"; inside = 1; next }
  inside && /^```$/ { print "}"; inside = 0; next }
  { print inside ? $0 : "" }' docs/scripting.md >"$folder/scripting.md.js"
tsc --noEmit --strict --allowJs --checkJs --target es2022 --lib es2022 --typeRoots "$folder" \
  docs/retake.d.ts "$folder/scripting.md.js"
