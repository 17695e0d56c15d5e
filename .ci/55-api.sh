# The public packages still offer all that they did at the last release: the
# commit that last changed its line in docs/releases.md, or else $TAQUIN_RELEASE.
source .ci/tools.sh
need_program apidiff golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5
module=$(go list -m) release=${TAQUIN_RELEASE:-$(git log -1 --format=%H -G "^Last release" -- docs/releases.md)}
place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT
git archive "$release" | tar -x -C "$place"
(cd "$place" && apidiff -m -w released.api "$module")
breaks=$(apidiff -m -incompatible "$place/released.api" "$module" 2> >(grep -v '^Ignoring internal' >&2))
# apidiff takes a type that has moved to another package for a new one, though an alias keeps its old name.
# These three are now in package search. solve/released_test.go holds them to what was released.
breaks=$(sed -E "s#$module/(solve|search)\.(Config|Stop|Stage)\b#\2#g; /: changed from (.*) to \1\$/d" <<<"$breaks")
if [[ -n $breaks ]]; then
	printf 'These changes break programs written against %s:\n%s\n' "$release" "$breaks" >&2
	exit 1
fi
