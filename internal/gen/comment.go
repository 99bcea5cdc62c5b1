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

// comment returns the line that says what our rules know of a field, and an enum's values, or "" if there is nothing to say.
func (g *renderer) comment(google, field string, p *schema) string {
	var sentences []string
	if p.Enum != nil {
		sentences = append(sentences, "It is "+strings.Join(realValues(field, p.Enum), ", ")+" or a newer value.")
	}
	if t := g.ruled(google); t != nil && t.Member(field) != nil {
		sentences = append(sentences, t.Member(field).Comment()...)
	}
	if p.Items != nil && p.Items.Enum != nil {
		sentences = append(sentences, "It takes "+strings.Join(realValues(field, p.Items.Enum), ", ")+" and newer values.")
	}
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
