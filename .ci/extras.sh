# Makes in build/ what a release of version $1 carries besides the binaries. GoReleaser runs it.
set -euo pipefail
source .ci/tools.sh
need_program go-licenses github.com/google/go-licenses/v2@v2.0.1 go-licenses
need_packages npm nodejs npm
need_python # for wheel.sh, of which several run at once
rm -rf build

# Each system links a few modules of its own. go-licenses knows the standard library by GOROOT.
GOROOT=$(go env GOROOT)
export GOROOT
mkdir -p build/licenses/go
cp "$GOROOT"/{LICENSE,PATENTS} build/licenses/go
for system in linux darwin windows; do
	GOOS=$system CGO_ENABLED=0 go-licenses save ./cmd/taquin --ignore "$(go list -m)" --save_path "build/$system" --stderrthreshold ERROR --logtostderr=false
	cp -rf "build/$system/." build/licenses
done
chmod -R u+w build

go run ./tools/web -version "$1" build
tar -czf "build/taquin_$1_site.tar.gz" -C build site
npm pack --silent --pack-destination build ./build/npm
