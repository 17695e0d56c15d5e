# CHANGELOG.md lists every break of the public packages since the last release: the
# commit that last changed its line in docs/releases.md, or else $TAQUIN_RELEASE.
source .ci/tools.sh
need_program apidiff golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5
module=$(go list -m) release=${TAQUIN_RELEASE:-$(git log -1 --format=%H -G "^Last release" -- docs/releases.md)}
place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT

unlisted() { sed "s#$module/##g" | awk -f .ci/unlisted.awk "$1" -; }

# First the filter itself, on breaks whose lines say whether they must pass it.
unlisted .ci/testdata/changelog.md <.ci/testdata/breaks.txt | diff <(grep -i unlisted .ci/testdata/breaks.txt) -

git archive "$release" | tar -x -C "$place"
(cd "$place" && apidiff -m -w released.api "$module")
apidiff -m -incompatible "$place/released.api" "$module" >"$place/breaks" 2> >(grep -v '^Ignoring internal' >&2)
breaks=$(unlisted CHANGELOG.md <"$place/breaks")
if [[ -n $breaks ]]; then
	printf 'These changes break programs written against %s, and the table in CHANGELOG.md lacks them:\n%s\n' "$release" "$breaks" >&2
	exit 1
fi
