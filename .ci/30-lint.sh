source .ci/tools.sh
need_program golangci-lint github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2 golangci-lint=2.12.2
golangci-lint run ./...
GOOS=js GOARCH=wasm golangci-lint run ./internal/app/wasm
