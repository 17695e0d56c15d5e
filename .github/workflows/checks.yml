name: Checks
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      TAQUIN_CHROMIUM: google-chrome # the runner has it, and Ubuntu's chromium package is a snap
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the api check compares with the last release
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: .ci/run
