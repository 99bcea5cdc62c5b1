package urlmap

import (
	"cmp"
	"net/http"
	"strings"
)

// A request is what routing looks at, and what it was unsure of on the way.
type request struct {
	scheme, method, host, path, query string
	header                            http.Header

	doubts []string
	// backendDoubts counts the doubts that arose before the rule was chosen. The rest concern only the URL.
	backendDoubts int
	// lost says that the answer depends on a zero that was lost in decoding.
	lost bool
}

func (r *request) doubt(reason string) { r.doubts = append(r.doubts, reason) }

// value returns a header or a query parameter, and whether the request has it.
func (r *request) value(s subject) (string, bool) {
	var values []string
	switch {
	case s.inQuery:
		for parameter := range strings.SplitSeq(r.query, "&") {
			if name, value, _ := strings.Cut(parameter, "="); name == s.name {
				values = append(values, value)
			}
		}
	case s.name == ":authority" || s.name == "host":
		return r.host, true
	case s.name == ":method":
		return cmp.Or(r.method, http.MethodGet), true
	default:
		for name, given := range r.header { // The keys of a handmade header need not be canonical.
			if strings.EqualFold(name, s.name) {
				values = append(values, given...)
			}
		}
	}
	switch {
	case len(values) == 0:
		return "", false
	case len(values) > 1 && s.inQuery:
		r.doubt("a query parameter is repeated, and its first value is taken")
	case len(values) > 1:
		r.doubt("a header is repeated, and its values are joined with commas")
		return strings.Join(values, ","), true
	case s.inQuery && strings.ContainsAny(values[0], "%+"):
		r.doubt("a query parameter is encoded, and is compared as it is")
	}
	return values[0], true
}

func (r *request) url(scheme, host, path string, keepQuery bool) string {
	if keepQuery && r.query != "" {
		path += "?" + r.query
	}
	return scheme + "://" + host + path
}
