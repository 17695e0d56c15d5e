# The Python example passes ruff and mypy, and prints what the manual says that it does.
source .ci/tools.sh
need_python
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
ruff check --no-cache examples/python
ruff format --no-cache --check examples/python
mypy --strict --cache-dir "$work/mypy" examples/python
go build -o "$work/bin/" ./cmd/taquin
PATH=$work/bin:$PATH timeout 600 python examples/python/oracle.py >"$work/printed"
awk '/^```/ { inside = 0 } inside; $0 == "$ python examples/python/oracle.py" { inside = 1 }' docs/researchers.md | diff - "$work/printed"
