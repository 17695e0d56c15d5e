# The Python code passes ruff and mypy. The wheel builds from a git URL, and works in an empty environment with no Go on the path.
source .ci/tools.sh
need_python
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PYTHONPYCACHEPREFIX=$work/bytecode OPENBLAS_NUM_THREADS=1
unset PYTHONPATH

ruff check --no-cache .
ruff format --no-cache --check python examples/python
MYPYPATH=python/src mypy --strict --cache-dir "$work/mypy" python/src python/*.py examples/python

python -m pip wheel -q --no-index --no-deps --no-build-isolation --wheel-dir "$work/wheel" "git+file://$PWD@$(git rev-parse HEAD)#subdirectory=python"
python -m venv --without-pip "$work/env"
python -m pip --python "$work/env/bin/python" install -q --no-index --no-deps "$work"/wheel/*.whl
# It borrows NumPy, Gymnasium and pytest, which spares installing them again.
libraries='import sysconfig; print(sysconfig.get_path("purelib"))'
python -c "$libraries" >"$("$work/env/bin/python" -c "$libraries")/borrowed.pth"
alone() { env PATH="$work/env/bin" "$@"; }

alone taquin solve "8 6 7/2 5 4/3 0 1" | grep '31 moves, proven shortest'
alone python -m pytest -q -p no:cacheprovider python
go test -c -o "$work/laws" ./internal/app/laws
(cd internal/app/laws && alone TAQUIN_PYTHON=python "$work/laws" -test.v -test.run '(Laws|LargePuzzles)/python') >"$work/log" || { cat "$work/log"; exit 1; }
grep '^    --- PASS: TestLaws/python' "$work/log"

# The manual's blocks run as one program, and the example's model learns.
awk '/^```/ { inside = $0 == "```python"; next } inside' docs/python.md >"$work/manual.py"
alone python "$work/manual.py"
alone python examples/python/train.py | tee "$work/printed"
grep -Eq '^solved (9[0-9]|100) of 100 ' "$work/printed"
