# Sourced by the checks: installs what they need, unless it is on the PATH.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/taquin-ci
PATH=$PATH:$tools/bin

# need_program NAME GO_PACKAGE@VERSION [CONDA_SPEC]: a conda-forge build saves minutes of compiling.
need_program() {
	command -v "$1" >/dev/null && return
	mkdir -p "$tools/bin"
	if [[ -n ${3:-} ]] && command -v micromamba >/dev/null && micromamba create -q -y -p "$tools/$1" -c conda-forge "$3"; then
		ln -sf "$tools/$1/bin/$1" "$tools/bin/$1"
	else
		GOBIN=$tools/bin go install "$2"
	fi
}

# need_packages PROGRAM DEBIAN_PACKAGE...
need_packages() {
	command -v "$1" >/dev/null && return
	local as_root=(env DEBIAN_FRONTEND=noninteractive)
	((EUID == 0)) || as_root=(sudo "${as_root[@]}")
	"${as_root[@]}" apt-get update -qq
	"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${@:2}" >/dev/null
}

# need_browser: Chromium, Node, and the npm packages of the checks. Naming the browser turns its tests on.
need_browser() {
	[[ -n ${TAQUIN_CHROMIUM:-} ]] || need_packages chromium chromium fonts-liberation
	export TAQUIN_CHROMIUM=${TAQUIN_CHROMIUM:-chromium}
	need_packages npm nodejs npm
	npm --prefix internal/app/server ci --no-audit --no-fund
	npm --prefix internal/app/wasm ci --no-audit --no-fund
}

# need_python: puts on the PATH a Python with what builds, tests and checks the package, from conda-forge or else by pip.
need_python() {
	local place=$tools/python packages=('numpy>=2' 'gymnasium>=1.2' 'hatchling>=1.27' pip 'pytest>=9' 'ruff>=0.16,<0.17' 'mypy>=2,<3')
	PATH=$place/bin:$PATH
	[[ -e $place/complete && $(<"$place/complete") == "${packages[*]}" ]] && return
	rm -rf "$place"
	if command -v micromamba >/dev/null; then
		micromamba create -q -y -p "$place" -c conda-forge 'python>=3.11' "${packages[@]}"
	else
		python3 -c 'import ensurepip' 2>/dev/null || need_packages "$place/bin/pip" python3-venv
		python3 -m venv "$place"
		"$place/bin/pip" install -q "${packages[@]}"
	fi
	echo "${packages[*]}" >"$place/complete"
}
