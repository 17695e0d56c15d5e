# The committed tree, fetched from a local git URL, installs as a command and imports as a library.
module=$(go list -m) commit=$(git rev-parse HEAD) checkout=$PWD
place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT
export GOPRIVATE=$module GOBIN=$place
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$checkout.insteadOf" GIT_CONFIG_VALUE_0="https://$module"
cd "$place"

go install "$module/cmd/taquin@$commit"
./taquin --version | grep '^taquin v'
./taquin solve "8 6 7/2 5 4/3 0 1" | grep '31 moves, proven shortest'

mkdir example && cd example
sed -n '/^package main$/,/^}$/p' "$checkout/docs/go.md" >main.go
go mod init example
go get "$module@$commit"
go mod tidy
go run . | grep -x '31 true'
