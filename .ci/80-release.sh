# The archives and the wheels build for all six systems, beside the site and the npm package. This system's archive works on its own,
# and has the licence of each module in its binary.
source .ci/tools.sh
need_program goreleaser github.com/goreleaser/goreleaser/v2@v2.17.0 'goreleaser>=2.11'
goreleaser release --snapshot --clean --timeout 60m
archives=(dist/*.tar.gz dist/*.zip)
((${#archives[@]} == 6))
grep '_site.tar.gz$' dist/*checksums.txt
grep 'taquin-.*.tgz$' dist/*checksums.txt

(($(grep -c '\.whl$' dist/*checksums.txt) == 6))

place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT
need_python
python -m pip install -q --no-index --no-deps --find-links build/wheels --target "$place/wheel" taquin # pip chooses this system's
PYTHONPATH=$place/wheel python -c 'import taquin; print(taquin.Solver().solve("1 2/0 3").moves)' | grep -x L
test -s "$place"/wheel/taquin-*.dist-info/extra_metadata/licenses/go/LICENSE

tar -xzf dist/*_"$(go env GOOS)_$(go env GOARCH)".tar.gz -C "$place"
cd "$place"
./taquin --version | grep '^taquin v'
./taquin solve examples/boards.tsv --json | ./taquin verify
for module in go $(go version -m taquin | awk '$1 == "dep" { print $2 }'); do
	find "licenses/$module" -type f | grep -i 'licen[cs]e\|copying' >/dev/null || { echo "no licence of $module" >&2; exit 1; }
done
