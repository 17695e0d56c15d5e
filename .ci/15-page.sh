# Installs what the browser tests need, and checks the types and style of the page, the site and the npm package.
source .ci/tools.sh
need_browser
npm --prefix internal/app/server run --silent check
npm --prefix internal/app/wasm run --silent check
