package main

import (
	"strings"

	rules "github.com/gcpupdate/gcpupdate/internal/schema"
)

// ruled returns our rules for one of Google's types, or nil if it is new.
func (g *renderer) ruled(google string) *rules.Type {
	if g.rules == nil {
		return nil
	}
	return g.rules.TypeNamed(google)
}

// comment returns the line that says what our rules know of a field, or "" if they know nothing.
func (g *renderer) comment(google, field string) string {
	t := g.ruled(google)
	if t == nil || t.Member(field) == nil {
		return ""
	}
	sentences := t.Member(field).Comment()
	if sentences == nil {
		return ""
	}
	line := strings.Join(sentences, " ")
	if rest, ok := strings.CutPrefix(line, "It "); ok {
		line = title(field) + " " + rest
	}
	return "// " + line + "\n"
}

func (g *renderer) imports() string {
	if t := g.ruled(g.root); t != nil && t.HasSecret() {
		return "\"encoding/json\"\n\"log/slog\"\n"
	}
	return "\"encoding/json\"\n"
}
