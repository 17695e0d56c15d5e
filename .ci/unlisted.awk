# Reads a changelog and then apidiff's lines, and prints the breaks that the changelog does not list.
# A name is listed if it stands, as `package.Name` or `package.Type.Member`, in the first column of a table under "Next release".

FNR == NR {
	if (/^## /) upcoming = ($0 == "## Next release")
	if (upcoming && split($0, cells, "|") > 2) {
		count = split(cells[2], parts, "`")
		for (i = 2; i <= count; i += 2) {
			sub(/\(.*/, "", parts[i])
			listed[parts[i]] = 1
		}
	}
	next
}

{
	name = $2 == "package" ? $3 : $2
	gsub(/^\.\/|[(*):]/, "", name)
	if (!(name in listed) && !follows(name)) print
}

# follows tells whether a signature, field or constant differs only by types that are listed.
function follows(name,    change, sides, was, now, count, i, package) {
	change = $0
	if (!sub(/^[^:]*: changed from /, "", change)) return 0
	gsub(/\.\.\.|\[\]|[(),*]/, " & ", change)
	split(change, sides, " to ")
	count = split(sides[1], was, " ")
	if (count != split(sides[2], now, " ")) return 0
	package = substr(name, 1, index(name, "."))
	for (i = 1; i <= count; i++)
		if (was[i] != now[i] && !(was[i] in listed) && !((package was[i]) in listed)) return 0
	return 1
}
