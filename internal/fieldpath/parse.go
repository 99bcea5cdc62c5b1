package fieldpath

import (
	"errors"
	"strconv"
	"strings"
)

// Parse reads a path that a user wrote, such as `backends[0].group`. What is in brackets may be in Go's quotes.
func Parse(written string) (p Path, err error) {
	for rest := "." + written; rest != ""; {
		var step Step
		switch rest[0] {
		case '.':
			end := strings.IndexAny(rest[1:]+".", ".[") + 1
			step.Name, rest = rest[1:end], rest[end:]
		case '[':
			if step, rest, err = parseItem(rest[1:]); err != nil {
				return nil, err
			}
		default:
			return nil, errors.New(`a "]" must be followed by ".", "[" or the end`)
		}
		if step.Name == "" {
			return nil, errors.New("a name, an index or a key is missing")
		}
		p = append(p, step)
	}
	return p, nil
}

func parseItem(s string) (_ Step, rest string, _ error) {
	name, rest, isClosed := strings.Cut(s, "]")
	if quoted, err := strconv.QuotedPrefix(s); err == nil && s[0] == '"' {
		name, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it.
		rest, isClosed = strings.CutPrefix(s[len(quoted):], "]")
	}
	if !isClosed {
		return Step{}, "", errors.New(`a "[" is not closed`)
	}
	return Step{name, true}, rest, nil
}

// Names returns the name of each step.
func (p Path) Names() []string {
	names := make([]string, len(p))
	for i, step := range p {
		names[i] = step.Name
	}
	return names
}
