version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  exclusions:
    generated: disable
    presets:
      - std-error-handling
    rules:
      # Specs keep the field names of Google's structs, and their enum blocks have one comment.
      - path: spec\.gen\.go
        linters: [revive]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
