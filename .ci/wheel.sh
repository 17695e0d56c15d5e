# Makes in build/wheels the wheel of the binary $1, which is for the platform $2, such as linux/amd64, and has the version $3. GoReleaser runs it.
set -euo pipefail
source .ci/tools.sh
need_python
TAQUIN_BINARY=$(realpath "$1")
export TAQUIN_BINARY TAQUIN_PLATFORM=$2 TAQUIN_VERSION=$3 TAQUIN_LICENSES=$PWD/build/licenses
cd python
python -B -m hatchling build --target wheel --directory ../build/wheels
