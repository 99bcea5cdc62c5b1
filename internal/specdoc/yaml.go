package specdoc

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"github.com/gcpupdate/gcpupdate/internal/text"
)

// yamlToJSON rewrites a YAML document as JSON. Each scalar keeps the text that
// was typed, since only the Spec's type can say whether 1.30 is a number.
// asJSON ends the message of an error that may come from broken JSON.
func yamlToJSON(data []byte, asJSON string) ([]byte, error) {
	if bytes.Count(data, []byte("%TAG")) > maxTags {
		return nil, errTooManyTags
	}
	var root *yaml.Node
	for dec := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		switch err := dec.Decode(&doc); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, invalid("", "the document is empty: write {} for a Spec that asks for nothing")
		case errors.Is(err, io.EOF):
			if n := findComment(root, root.Kind == yaml.ScalarNode); n != nil {
				return nil, invalid("", "line %d has a // or /* comment, which only well-formed JSON can have: "+
					"in YAML, start a comment with #, and quote a value that looks like one%s", n.Line, asJSON)
			}
			// Quotes and escapes can make a document without aliases several times longer.
			c := converter{budget: maxSize + 6*len(data)}
			err := c.value(root, 0)
			return c.out, err
		case err != nil:
			return nil, invalid("", "the document is neither JSON nor YAML: %s%s", explain(err, data), asJSON)
		case isBlank(doc.Content[0]):
		case root != nil:
			return nil, invalid("", "a second document starts on line %d: a file holds one Spec", doc.Line)
		default:
			root = doc.Content[0]
		}
	}
}

// The name may be a secret that lacks its quotes.
var unknownAnchor = regexp.MustCompile(`unknown anchor .* referenced`)

// explain adds the likely cause where the parser names only a symptom.
func explain(err error, data []byte) string {
	problem := text.Safe(unknownAnchor.ReplaceAllString(err.Error(), "an alias has no anchor: quote a value that starts with *"))
	switch {
	case strings.Contains(problem, "cannot start any token"):
		return problem + ": indent with spaces instead of tabs, remove any ``` line, and quote a value that starts with @, % or `"
	case bytes.ContainsRune(data, '\u00a0'):
		return problem + ": the document has a no-break space, which YAML does not take for a space"
	}
	return problem
}

func isBlank(n *yaml.Node) bool { return n.Tag == "!!null" && n.Value == "" }

type converter struct {
	out  []byte
	path path
	// budget bounds the work that aliases cause. It counts bytes, and some for each node.
	budget int
}

const hasTag = "has a YAML tag, which a Spec cannot use: quote a value that starts with !"

func (c *converter) fail(n *yaml.Node, problem string) error {
	return invalid(c.path.String(), "%s (line %d)", problem, n.Line)
}

// resolve follows an alias, and charges for the node.
func (c *converter) resolve(n *yaml.Node, depth int) (*yaml.Node, error) {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if c.budget -= len(n.Value) + 4; c.budget < 0 {
		return nil, invalid("", "the document's aliases expand to more than %d MiB", maxSize>>20)
	}
	if depth > maxDepth {
		return nil, errTooDeep
	}
	return n, nil
}

func (c *converter) value(n *yaml.Node, depth int) error {
	n, err := c.resolve(n, depth)
	switch {
	case err != nil:
		return err
	case n.Kind == yaml.ScalarNode:
		return c.scalar(n)
	case n.Tag != "!!map" && n.Tag != "!!seq":
		return c.fail(n, hasTag)
	case n.Kind == yaml.MappingNode:
		c.out = append(c.out, '{')
		err = c.members(n, depth, nil)
		c.out = append(bytes.TrimSuffix(c.out, []byte(",")), '}')
		return err
	}
	c.out = append(c.out, '[')
	for i, item := range n.Content {
		if err := c.child(step{index: i}, item, depth); err != nil {
			return err
		}
	}
	c.out = append(bytes.TrimSuffix(c.out, []byte(",")), ']')
	return nil
}

func (c *converter) child(at step, n *yaml.Node, depth int) error {
	c.path = append(c.path, at)
	err := c.value(n, depth+1)
	c.path, c.out = c.path[:len(c.path)-1], append(c.out, ',')
	return err
}

// members writes a mapping's own members and then those of its merge keys.
// Taken holds the keys of the mappings that it is merged into, which win.
func (c *converter) members(n *yaml.Node, depth int, taken map[string]bool) error {
	var merged []*yaml.Node
	keys := make([]string, 0, len(n.Content)/2)
	for i := 0; i < len(n.Content); i += 2 {
		key, err := c.resolve(n.Content[i], depth)
		switch value := n.Content[i+1]; {
		case err != nil:
			return err
		case key.Kind != yaml.ScalarNode:
			return c.fail(key, "has a key that is not text")
		case key.Tag == "!!merge":
			merged = append(merged, value)
		case !taken[key.Value]:
			keys = append(keys, key.Value)
			c.out, _ = jsontext.AppendQuote(c.out, key.Value) // The parser has checked the UTF-8.
			c.out = append(c.out, ':')
			if err := c.child(step{name: key.Value}, value, depth); err != nil {
				return err
			}
		}
	}
	if taken == nil && merged != nil {
		taken = map[string]bool{}
	}
	for i := 0; taken != nil && i < len(keys); i++ {
		taken[keys[i]] = true
	}
	return c.merge(merged, depth+1, taken)
}

func (c *converter) merge(sources []*yaml.Node, depth int, taken map[string]bool) error {
	for _, source := range sources {
		n, err := c.resolve(source, depth)
		switch {
		case err != nil:
		case n.Kind == yaml.MappingNode:
			err = c.members(n, depth, taken)
		case n.Kind == yaml.SequenceNode:
			err = c.merge(n.Content, depth+1, taken)
		default:
			err = c.fail(n, "<< takes a mapping, or a list of them")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) scalar(n *yaml.Node) error {
	switch n.Tag {
	case "!!null":
		if isBlank(n) {
			// Commenting out the last item of a list must not clear the list.
			return c.fail(n, `has no value: write null to clear it, [] or {} or "" for an empty one, or leave it out`)
		}
		c.out = append(c.out, "null"...)
		return nil
	case "!!int", "!!float", "!!bool":
		if literal := jsontext.Value(n.Value); literal.IsValid() && literal.Kind() != '{' && literal.Kind() != '[' && literal.Kind() != 'n' {
			c.out = append(c.out, literal...)
			return nil
		}
	case "!!str", "!!timestamp", "!!merge":
	default:
		return c.fail(n, hasTag)
	}
	c.out, _ = jsontext.AppendQuote(c.out, n.Value)
	return nil
}
