package specdoc_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/nodepool"
)

// numbered joins n copies of an item, with @ as the copy's number.
func numbered(n int, item string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.ReplaceAll(item, "@", fmt.Sprint(i)))
	}
	return out.String()
}

// BenchmarkGrowth reads each shape at two sizes. Ten times the input should take about ten times as long.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []struct{ name, start, item, end string }{
		{"flow YAML with wildcards", "{locations: [", "/p@/*,\n", "]}"},
		{"flow YAML on one line", "{config: {labels: {", "k@: v, ", "}}}"},
		{"block YAML with comments", "locations:\n", "# note\n- a@ # note\n\n", ""},
		{"commented JSON", `{"locations": [`, "\"a@\", /* b */ // c\n", "]}"},
		{"unclosed comments", `{"locations": [`, `"a" /* `, "]}"},
		{"anchors", "locations:\n", "- &a@ x\n- *a@\n", ""},
		{"merge keys", "config:\n  labels:\n    <<:\n", "    - {k@: v}\n", ""},
		{"null keys", `{"config": {"labels": {`, `"k@": null,`, `"k": null}}}`},
		{"empty items", `{"config": {"taints": [`, `{},`, "{}]}}"},
		{"tag directives", "", "%TAG !t@! a\n", "---\nversion: a"},
		{"only comments", "config:\n  spot: true\n", "  # a\n\n# b\n\n", "version: a"},
		{"comments in flow YAML", "{locations: [", "a, # b\n # c\n\n", "]}"},
		{"blank documents", "", "---\n", "version: a"},
		{"a long name", `{"`, "name", `": 1}`},
		{"a long number", `{"nodeCount": 1`, "0000", `}`},
		{"an error in each entry", `{"config": {"labels": {`, `"k": [],`, `"k": 1}}}`},
	} {
		for _, n := range []int{2000, 20_000} {
			data := []byte(shape.start + numbered(n, shape.item) + shape.end)
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				for b.ReportAllocs(); b.Loop(); {
					_, _ = nodepool.ParseSpec(data) // A refusal must be as quick.
				}
			})
		}
	}
}
