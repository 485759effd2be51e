#!/bin/sh
# lint.sh FOLDER: runs ESLint on all page code, and TypeScript's checker on that of the product. The
# tools are installed in FOLDER.
set -eu
tools=$1
mkdir -p "$tools"
if ! cmp -s tests/pages/package-lock.json "$tools/installed"; then
  cp tests/pages/package.json tests/pages/package-lock.json "$tools"
  (cd "$tools" && npm ci --silent --no-audit --no-fund --ignore-scripts)
  cp tests/pages/package-lock.json "$tools/installed"
fi
cp tests/pages/eslint.config.mjs "$tools"

# The scripts of one page share their names, so they are read as one.
cat balance/page/*.js >"$tools/balance.js"
cat cli/tree/page/*.js >"$tools/tree.js"
cp tests/balance/probe.js "$tools"
(cd "$tools" && node_modules/.bin/eslint balance.js tree.js probe.js)
status=0
for page in balance/page cli/tree/page; do
  "$tools/node_modules/.bin/tsc" --allowJs --checkJs --noEmit --target es2022 --typeRoots none \
    --lib es2022,dom,dom.iterable "$page"/*.js || status=1
done
exit $status
