# Runs the blocks marked sh of each audience's page, a page at a time in an empty folder.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/bin/" ./cmd/taquin
for page in students speed-sliders game-developers puzzle-designers researchers; do
	mkdir "$work/$page"
	awk '/^```/ { inside = $0 == "```sh"; next } inside' "docs/$page.md" >"$work/$page.sh"
	if ! grep -q taquin "$work/$page.sh"; then
		echo "docs/$page.md has no commands" >&2
		exit 1
	fi
	if ! (cd "$work/$page" && PATH=$work/bin:$PATH bash -euxo pipefail "../$page.sh") >"$work/log" 2>&1 </dev/null; then
		tail -n 20 "$work/log" >&2
		echo "a command of docs/$page.md failed" >&2
		exit 1
	fi
	# A summary that the page quotes must be the one that was printed.
	sed -n 's/^    \([0-9]* entries: .*\)/\1/p' "docs/$page.md" | while read -r summary; do
		grep -Fx "$summary" "$work/log" || { echo "docs/$page.md quotes a summary that was not printed" >&2; exit 1; }
	done
done
