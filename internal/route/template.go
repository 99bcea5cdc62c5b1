package route

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Template is a parsed pathTemplateMatch.
type Template struct {
	// pattern is the template without its variables, such as "/users/*/**".
	pattern string
	// expr is the regular expression, with a group for each variable.
	expr string
	// Variables holds their names, in order.
	Variables []string
}

const maxOperators = 5

var (
	variableName = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9_]*$`)
	// A token is a variable, an operator, a stray brace or a run of text.
	templateToken   = regexp.MustCompile(`\{[^{}]*\}|\*\*|[*{}]|[^*{}]+`)
	rewriteVariable = regexp.MustCompile(`\{[^{}]*\}`)
)

// ParseTemplate checks a pathTemplateMatch.
func ParseTemplate(s string) (*Template, error) {
	if !strings.HasPrefix(s, "/") {
		return nil, errors.New(`must start with "/"`)
	}
	t := new(Template)
	if err := t.read(s); err != nil {
		return nil, err
	}
	rest := strings.Index(t.pattern, "**")
	switch operators := strings.Count(t.pattern, "*") - strings.Count(t.pattern, "**"); {
	case rest >= 0 && strings.Contains(t.pattern[rest+2:], "*"):
		return nil, errors.New("** must be the last operator")
	case operators > maxOperators:
		return nil, fmt.Errorf("has more than %d operators", maxOperators)
	}
	t.expr = "(?s)^" + t.expr + "$"
	return t, nil
}

func (t *Template) read(s string) error {
	for _, token := range templateToken.FindAllString(s, -1) {
		if token[0] == '*' && strings.HasSuffix(t.pattern, "*") {
			return errors.New("has two operators with nothing between them")
		}
		switch {
		case token == "{" || token == "}":
			return errors.New("has a brace without its partner")
		case token[0] == '{':
			if err := t.readVariable(token[1 : len(token)-1]); err != nil {
				return err
			}
			continue
		case token == "**":
			t.expr += ".*"
		case token == "*":
			t.expr += "[^/]+"
		default:
			t.expr += regexp.QuoteMeta(strings.ToValidUTF8(token, "\uFFFD"))
		}
		t.pattern += token
	}
	return nil
}

func (t *Template) readVariable(body string) error {
	name, segments, ok := strings.Cut(body, "=")
	switch {
	case !variableName.MatchString(name):
		return fmt.Errorf("the variable %q must be a letter followed by letters, digits or underscores", name)
	case slices.Contains(t.Variables, name):
		return fmt.Errorf("has the variable %q twice", name)
	case !ok:
		segments = "*"
	case segments == "":
		return fmt.Errorf("the variable %q matches nothing", name)
	}
	t.Variables, t.expr = append(t.Variables, name), t.expr+"("
	err := t.read(segments)
	t.expr += ")"
	return err
}

// Undefined returns the variables of a pathTemplateRewrite that t lacks, with their braces.
func (t *Template) Undefined(rewrite string) []string {
	return slices.DeleteFunc(rewriteVariable.FindAllString(rewrite, -1), func(variable string) bool {
		return slices.Contains(t.Variables, strings.Trim(variable, "{}"))
	})
}

// fill returns a pathTemplateRewrite with the values of its variables put in.
func (t *Template) fill(rewrite string, values []string) string {
	return rewriteVariable.ReplaceAllStringFunc(rewrite, func(variable string) string {
		if i := slices.Index(t.Variables, variable[1:len(variable)-1]); i >= 0 {
			return values[i]
		}
		return variable
	})
}
