# The public packages build for browsers, and their searches keep to their limits with no preemption.
source .ci/tools.sh
need_packages node nodejs
mapfile -t public < <(go list ./... | grep -Ev '/(internal|cmd|tools)(/|$)')
runner=$(go env GOROOT)/lib/wasm/go_js_wasm_exec
export GOOS=js GOARCH=wasm
go build "${public[@]}"
go vet ./internal/app/wasm
# The runner has little room for the environment, and a search that never yields would keep Go's own timeout from firing.
go test -exec "timeout 120 env -i PATH=$PATH $runner" -run TestEverySearchStopsAtItsLimit .
