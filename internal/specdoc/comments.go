package specdoc

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"text/scanner"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
)

func startsAsJSON(data []byte) bool {
	return bytes.IndexAny(bytes.TrimSpace(data), "{[/") == 0
}

var (
	// hujson ends a comment only at a line feed.
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// What hujson quotes may be a secret.
	quotedInput = regexp.MustCompile(`(?s)^hujson: |(invalid literal): .*|(invalid character) '.[^']*'+`)
)

// standardize rewrites JSON that has comments or trailing commas without them.
func standardize(data []byte) ([]byte, error) {
	data = []byte(lineEnds.Replace(string(data)) + "\n")
	if nestsTooDeep(data) {
		return nil, errors.New("it nests too deep")
	}
	standard, err := hujson.Standardize(data)
	switch {
	case err != nil:
		return nil, errors.New(quotedInput.ReplaceAllString(err.Error(), "$1$2"))
	case !jsontext.Value(standard).IsValid(duplicates):
		return nil, errors.New("a string is not valid Unicode")
	}
	return standard, nil
}

// nestsTooDeep guards hujson, which recurses without a limit. As far as a
// document is well formed, its strings and comments end where Go's would.
func nestsTooDeep(data []byte) bool {
	var s scanner.Scanner
	s.Init(bytes.NewReader(data))
	s.Mode = scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
	s.Error = func(*scanner.Scanner, string) {}
	for depth := 0; depth <= maxDepth; {
		switch s.Scan() {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case scanner.EOF:
			return false
		}
	}
	return true
}

// commentMark matches the start or end of a comment, but not a URL's scheme or a path's wildcards.
var commentMark = regexp.MustCompile(strings.Join([]string{
	`(^|[^:])//`, `//(\s|")`, // not https://host
	`\s/\*`, `/\*+[^*/.]`, `/\*\*+/`, `/\*+\.[^/]*\*/`, // not /*, /a/*/b, /a/** or /*.png
	`\s\*+/`, `[^/.]\*/(\s|"|$)`, // not /a/*/ or /a/.*/b
}, "|"))

// findComment returns the first scalar in which YAML has taken a comment of
// JSON's for text. That can only be one without quotes. In block style, where
// exports write any text so, only keys and the values of quoted keys count.
func findComment(n *yaml.Node, likeJSON bool) *yaml.Node {
	if n.Kind == yaml.ScalarNode {
		isBare := n.Style&^yaml.TaggedStyle == 0
		if likeJSON && isBare && hasCommentMark(n.Value) {
			return n
		}
		return nil
	}
	likeJSON = likeJSON || n.Style&yaml.FlowStyle != 0
	for i, child := range n.Content {
		isKey := n.Kind == yaml.MappingNode && i%2 == 0
		hasQuotedKey := n.Kind == yaml.MappingNode && n.Content[i&^1].Style&yaml.DoubleQuotedStyle != 0
		if found := findComment(child, likeJSON || isKey || hasQuotedKey); found != nil {
			return found
		}
	}
	return nil
}

func hasCommentMark(s string) bool {
	// Most scalars are links, which need not wait for the regular expression.
	isPlainLink := !strings.ContainsAny(s, "* \t\n\"") && strings.Count(s, "//") == strings.Count(s, "://")
	return !isPlainLink && commentMark.MatchString(s)
}
