package route

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
)

// A request is what routing looks at, and what it was unsure of on the way.
type request struct {
	scheme, method, host, path, query string
	header                            http.Header

	// bySubject is made at first use.
	bySubject map[subject][]string

	doubts []string
	// backendDoubts counts the doubts that arose before the rule was chosen. The rest concern only the URL.
	backendDoubts int
	// lost says that the answer depends on a zero that was lost in decoding.
	lost bool
}

func (r *request) doubt(reason string) { r.doubts = append(r.doubts, reason) }

// portHeader is the name under which a rule matches the port in the request's host.
const portHeader = "port"

// values returns the query parameters and headers, with those that stand for the host, its port and the method.
func (r *request) values() map[subject][]string {
	if r.bySubject != nil {
		return r.bySubject
	}
	r.bySubject = make(map[subject][]string, 8)
	add := func(s subject, values ...string) {
		if len(values) > 0 {
			r.bySubject[s] = append(r.bySubject[s], values...)
		}
	}
	for parameter := range strings.SplitSeq(r.query, "&") {
		name, value, _ := strings.Cut(parameter, "=")
		add(subject{true, name}, value)
	}
	for name, values := range r.header { // The keys of a handmade header need not be canonical.
		add(subject{name: strings.ToLower(name)}, values...)
	}
	set := func(name, value string) { r.bySubject[subject{name: name}] = []string{value} }
	set(":authority", r.host)
	set("host", r.host)
	set(":method", cmp.Or(r.method, http.MethodGet))
	if _, port := splitPort(r.host); port != "" {
		set(portHeader, port[1:])
	}
	return r.bySubject
}

// splitPort leaves the colon with the port.
func splitPort(host string) (name, port string) {
	if i := strings.LastIndexByte(host, ':'); i >= 0 && !strings.HasSuffix(host, "]") {
		return host[:i], host[i:]
	}
	return host, ""
}

// value returns a header or a query parameter, and whether the request has it.
func (r *request) value(s subject) (string, bool) {
	values, ok := r.values()[s]
	if !ok {
		return "", false
	}
	if reason := doubtOf(s, values); reason != "" {
		r.doubt(reason)
	}
	if s.inQuery {
		return values[0], true
	}
	return strings.Join(values, ","), true
}

func doubtOf(s subject, values []string) string {
	switch {
	case len(values) > 1 && s.inQuery:
		return "a query parameter is repeated, and its first value is taken"
	case len(values) > 1:
		return "a header is repeated, and its values are joined with commas"
	case s.inQuery && strings.ContainsAny(values[0], "%+"):
		return "a query parameter is encoded, and is compared as it is"
	}
	return ""
}

func hasDotSegment(path string) bool {
	return strings.Contains(path+"/", "/./") || strings.Contains(path+"/", "/../")
}

func withoutDotSegments(path string) string {
	return new(url.URL).ResolveReference(&url.URL{Path: path}).Path
}

func (r *request) url(scheme, host, path string, keepQuery bool) string {
	if keepQuery && r.query != "" {
		path += "?" + r.query
	}
	return scheme + "://" + host + path
}
