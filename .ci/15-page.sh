# Installs what the browser tests need, and checks the page's types and style.
source .ci/tools.sh
[[ -n ${TAQUIN_CHROMIUM:-} ]] || need_packages chromium chromium fonts-liberation
need_packages npm nodejs npm
cd internal/app/server
npm ci --no-audit --no-fund
npm run --silent check
