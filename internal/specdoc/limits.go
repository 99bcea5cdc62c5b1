package specdoc

// The limits of a document. A real Spec stays far below them: GCP holds a URL
// map, the largest resource, to about a megabyte.
const (
	maxSize  = 16 << 20
	maxDepth = 64
	maxItems = 500_000 // list items and members, each of which can take a hundred times its text in memory
	maxTags  = 1000    // %TAG lines, each of which the YAML parser compares with all others
)

var (
	errTooDeep     = invalid("", "the document nests more than %d levels deep", maxDepth)
	errTooMany     = invalid("", "the document has more than %d list items and members", maxItems)
	errTooManyTags = invalid("", "the document has more than %d %%TAG lines, and a Spec needs none", maxTags)
)

// hasTooManySeparators guards the parsers that build a whole tree before its
// items can be counted. Each item or member takes at least one separator, and
// few take more than two.
func hasTooManySeparators(data []byte) bool {
	count := 0
	for i, c := range data {
		switch c {
		case ',', '[', '{':
			count++
		case '-', ':', '?':
			// YAML's spaces and line breaks lie outside of printable ASCII.
			if i+1 == len(data) || data[i+1] <= ' ' || data[i+1] > '~' {
				count++
			}
		}
	}
	return count > 2*maxItems
}
