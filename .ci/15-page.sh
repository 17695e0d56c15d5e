# Installs what the browser tests need, and checks the types and style of the page, the site and the npm package,
# and the cap on the tables that a browser stores.
source .ci/tools.sh
need_browser
npm --prefix internal/app/server run --silent check
npm --prefix internal/app/wasm run --silent check
node --test internal/app/wasm/test/tables.test.js
