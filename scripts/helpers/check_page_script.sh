#!/usr/bin/env bash
# Type-checks and lints the JavaScript of the HTML report, and of its check in a browser.
set -euo pipefail
cd "$(dirname "$0")/../.."
web=sim_server/replay/page/web
browser=scripts/helpers/browser

tsc --noEmit --strict --allowJs --checkJs --noUnusedLocals --noUnusedParameters --noImplicitReturns \
  --target es2020 --module es2020 --moduleResolution node --lib es2020,dom,dom.iterable --typeRoots "$web" \
  "$web"/*.d.ts "$web"/*.js "$browser"/*.d.ts "$browser"/*.mjs

lint() { NODE_PATH=/usr/share/nodejs eslint --no-eslintrc --config "$web/eslintrc.json" --format unix "$@"; }
# The page's files share their names, so they are linted as the one script that it holds.
cat "$web"/*.js | lint --stdin
lint --parser-options sourceType:module "$browser"/*.mjs
