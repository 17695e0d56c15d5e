# Every module, the nested ones too, is tidy and passes vet.
while read -r file; do
	(cd "$(dirname "$file")" && go mod tidy -diff && go vet ./...)
done < <(find . -name go.mod -not -path '*/node_modules/*' -not -path '*/testdata/*')
# So do the code and the tests for the other systems of a release.
GOOS=darwin GOARCH=arm64 go vet ./...
GOOS=windows go vet ./...
