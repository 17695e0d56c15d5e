# The static site passes the browser tests and its size limit. The npm package, packed and
# installed in an empty project, works in Node, obeys the laws, and works in the example's page, which Vite 7 and 8
# each serve and bundle. The browser test of the bundle holds its download to a limit.
source .ci/tools.sh
need_browser
checkout=$PWD place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT
go run ./tools/web "$place"
go build -o "$place/bin/" ./cmd/taquin

# As a host sends it: text in gzip, and the rest as it is.
bytes=$(find "$place/site" -type f \( \( -name '*.bin' -o -name '*.png' \) -exec cat {} + -o -exec gzip -c {} + \) | wc -c)
echo "the site is $bytes bytes, compressed"
((bytes <= 3000000))

mkdir "$place/project" && cd "$place/project"
echo '{"type": "module"}' >package.json
tarball=$place/$(npm pack --silent --pack-destination "$place" "$place/npm")
npm install --no-audit --no-fund "$tarball"
cp "$checkout"/internal/app/wasm/test/package.test.js .
PATH=$place/bin:$PATH node --test package.test.js

cp -r "$checkout/examples/level" "$place/vite7" && cd "$place/vite7"
npm install --no-audit --no-fund "$tarball" vite@7.3.8
npm run --silent build

cp -r "$checkout/examples/level" "$place/level" && cd "$place/level"
npm install --no-audit --no-fund "$tarball"
"$checkout/internal/app/wasm/node_modules/.bin/tsc" --allowJs --checkJs --noEmit --strict --noUncheckedIndexedAccess --module nodenext main.js
npm run --silent build

cd "$checkout"
TAQUIN_NPM=$place/project/node_modules/taquin go test -count 1 ./internal/app/laws -run "(Laws|LargePuzzles)/npm"
TAQUIN_SITE=$place/site TAQUIN_EXAMPLES=$place/vite7:$place/level go test -count 1 -timeout 30m ./internal/app/server/browsertest
