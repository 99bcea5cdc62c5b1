// Package text words messages that hold what users typed.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Safe returns s, quoted if it holds anything that a terminal would not show as text.
func Safe(s string) string {
	if !utf8.ValidString(s) || strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(s)
	}
	return s
}

// Escape is [Safe] for valid UTF-8 that has its own quotes, such as JSON.
func Escape(s string) string {
	var b strings.Builder
	for _, r := range s {
		if strconv.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// Join appends a field's name to a path. Either may be empty.
func Join(path, name string) string {
	if path == "" || name == "" {
		return path + name
	}
	return path + "." + name
}

// Item appends the key of a list item or map entry to a path.
func Item(path, key string) string { return path + "[" + Safe(key) + "]" }

// Under reports whether path is parent or lies below it.
func Under(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// Fold removes the differences between camelCase, snake_case and kebab-case.
func Fold(name string) string { return strings.ToLower(separators.Replace(name)) }

var separators = strings.NewReplacer("_", "", "-", "")

// MaxName is more bytes than any field's or resource's name has.
const MaxName = 128

// Suggest returns a hint at the name nearest to wrong, or "" if none is near.
func Suggest(wrong string, names []string) string {
	if len(wrong) > MaxName {
		return "" // A distance costs the product of two lengths.
	}
	wrong = Fold(wrong)
	best, limit := "", len(wrong)/3+1
	for _, name := range names {
		folded := Fold(name)
		if max(len(wrong)-len(folded), len(folded)-len(wrong)) > limit {
			continue
		}
		if d := distance(wrong, folded); d <= limit {
			best, limit = name, d-1
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// distance is the Levenshtein distance, in bytes.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// Snake turns a path of JSON names into protobuf's form, in a way that can be undone.
func Snake(path string) string {
	var out []byte
	for i, c := range []byte(path) {
		if 'A' <= c && c <= 'Z' && i > 0 && path[i-1] != '.' {
			out = append(out, '_', c-'A'+'a')
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}
