version: 2
project_name: taquin
builds:
  - main: ./cmd/taquin
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/taquin/taquin/internal/app/cli.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
archives:
  - name_template: "taquin_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files: [LICENSE, README.md, docs/*, examples/*]
    format_overrides:
      - goos: windows
        formats: [zip]
changelog:
  disable: true
