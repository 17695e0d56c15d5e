version: 2
project_name: taquin
before:
  hooks:
    - bash .ci/extras.sh {{ .Version }}
builds:
  - main: ./cmd/taquin
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/taquin/taquin/internal/app/cli.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post:
        - bash .ci/wheel.sh "{{ .Path }}" {{ .Os }}/{{ .Arch }} {{ .Version }}
archives:
  - name_template: "taquin_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files:
      - LICENSE
      - README.md
      - docs/*
      - examples/*.tsv
      - examples/puzzles/*
      - examples/level/*.{html,js}
      - examples/level/package.json
      - { src: build/licenses, dst: licenses }
    format_overrides:
      - goos: windows
        formats: [zip]
checksum:
  extra_files: &packages
    - glob: build/taquin_*_site.tar.gz
    - glob: build/taquin-*.tgz
    - glob: build/wheels/*.whl
release:
  extra_files: *packages
changelog:
  disable: true
