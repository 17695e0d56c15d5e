name: Checks
on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
permissions:
  contents: read
jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    env:
      TAQUIN_CHROMIUM: google-chrome # the runner has it, and Ubuntu's chromium package is a snap
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the api check compares with the last release
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x # go.mod names the oldest Go that builds taquin, which lacks later security fixes
          check-latest: true
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .ci/run
  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
          check-latest: true
      - run: go test -short ./...
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11" # the oldest that the package takes
      - run: python -m pip install "./python[gymnasium]" pytest
      - run: python -m pytest python
  pages:
    needs: [checks, systems]
    if: github.ref == 'refs/heads/main'
    permissions:
      contents: read
      pages: write
      id-token: write
    uses: ./.github/workflows/pages.yml
