# The short tests and the pinned node counts hold on arm64, where the assembly has its Go forms
# and a multiplication may be fused with an addition.
source .ci/tools.sh
need_packages qemu-aarch64 qemu-user
export GOARCH=arm64
# A process that forks under QEMU now and then hangs for good, so the packages whose short tests start programs are left out.
mapfile -t packages < <(go list ./... | grep -v -E '/taquin(/internal/cluster|/tools/web)?$')
go test -exec qemu-aarch64 -short "${packages[@]}"
go test -exec qemu-aarch64 ./internal/app/bench
