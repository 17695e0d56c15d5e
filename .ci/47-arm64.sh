# The short tests and the pinned node counts hold on arm64, where the assembly has its Go forms
# and a multiplication may be fused with an addition.
source .ci/tools.sh
need_packages qemu-aarch64 qemu-user
export GOARCH=arm64
go test -exec qemu-aarch64 -timeout 30m -short ./...
go test -exec qemu-aarch64 -timeout 30m ./internal/app/bench
