package gcptest

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A visitor is the request of a URL map's test.
type visitor struct {
	host, path, query string
	headers           http.Header
}

// A destination is the part of a URL map that takes a request.
type destination struct {
	service          any
	action, redirect object
	// matched is the start of the path that a prefix would replace.
	matched string
}

func ruleDestination(rule object, matched string) destination {
	return destination{rule["service"], child(rule, "routeAction"), child(rule, "urlRedirect"), matched}
}

func defaultDestination(doc object) destination {
	return destination{service: doc["defaultService"], action: child(doc, "defaultRouteAction"), redirect: child(doc, "defaultUrlRedirect")}
}

func (v visitor) destination(urlMap object) destination {
	matcher := v.matcher(urlMap)
	if matcher == nil {
		return defaultDestination(urlMap)
	}
	for _, rule := range objects(matcher["routeRules"]) { // They are in order of priority, or were refused.
		for _, match := range objects(rule["matchRules"]) {
			if matched, ok := v.matchPath(match); ok && v.matchRest(match) {
				return ruleDestination(rule, matched)
			}
		}
	}
	best := defaultDestination(matcher)
	for _, rule := range objects(matcher["pathRules"]) {
		for _, pattern := range list(rule["paths"]) {
			prefix, isWild := strings.CutSuffix(text(pattern), "*")
			if !isWild && prefix == v.path {
				return ruleDestination(rule, prefix)
			}
			if isWild && strings.HasPrefix(v.path, prefix) && len(prefix) > len(best.matched) {
				best = ruleDestination(rule, prefix)
			}
		}
	}
	return best
}

// matcher returns the path matcher of the host itself, or else that of the longest wildcard.
func (v visitor) matcher(urlMap object) object {
	host := strings.ToLower(v.host)
	withoutPort, _, _ := strings.Cut(host, ":")
	name, best := "", 0
	for _, rule := range objects(urlMap["hostRules"]) {
		for _, pattern := range list(rule["hosts"]) {
			rest, isWild := strings.CutPrefix(strings.ToLower(text(pattern)), "*")
			fits, rank := rest == host || rest == withoutPort, len(host)+1+len(rest)
			if isWild {
				fits, rank = strings.HasSuffix(host, rest) || strings.HasSuffix(withoutPort, rest), 1+len(rest)
			}
			if fits && rank > best {
				name, best = text(rule["pathMatcher"]), rank
			}
		}
	}
	for _, matcher := range objects(urlMap["pathMatchers"]) {
		if matcher["name"] == name {
			return matcher
		}
	}
	return nil
}

func (v visitor) matchPath(match object) (matched string, ok bool) {
	same := func(a, b string) bool { return a == b }
	if match["ignoreCase"] == true {
		same = strings.EqualFold
	}
	switch {
	case match["fullPathMatch"] != nil:
		return v.path, same(v.path, text(match["fullPathMatch"]))
	case match["regexMatch"] != nil:
		return v.path, matchesWhole(text(match["regexMatch"]), v.path)
	case match["pathTemplateMatch"] != nil:
		return v.path, matchesWhole(templatePattern(text(match["pathTemplateMatch"])), v.path)
	}
	prefix := text(match["prefixMatch"])
	matched = v.path[:min(len(prefix), len(v.path))]
	return matched, same(matched, prefix)
}

var (
	bareVariable  = regexp.MustCompile(`\{\w+\}`)
	boundVariable = regexp.MustCompile(`\{\w+=([^}]*)\}`)
	operators     = strings.NewReplacer(`\*\*`, ".*", `\*`, "[^/]+")
)

func templatePattern(template string) string {
	return operators.Replace(regexp.QuoteMeta(boundVariable.ReplaceAllString(bareVariable.ReplaceAllString(template, "*"), "$1")))
}

func matchesWhole(pattern, s string) bool {
	ok, _ := regexp.MatchString("^(?:"+pattern+")$", s) // A bad pattern matches nothing.
	return ok
}

// matchRest judges the headers and the query.
func (v visitor) matchRest(match object) bool {
	query, _ := url.ParseQuery(v.query) // What does not parse is not there.
	failsHeader := func(m object) bool {
		return matchValue(m, v.headers.Values(text(m["headerName"]))) == (m["invertMatch"] == true)
	}
	failsParameter := func(m object) bool { return !matchValue(m, query[text(m["name"])]) }
	return !slices.ContainsFunc(objects(match["headerMatches"]), failsHeader) &&
		!slices.ContainsFunc(objects(match["queryParameterMatches"]), failsParameter)
}

func matchValue(m object, values []string) bool {
	value := strings.Join(values, ",")
	switch {
	case m["presentMatch"] != nil:
		return m["presentMatch"] == (values != nil)
	case values == nil:
		return false
	case m["exactMatch"] != nil:
		return value == m["exactMatch"]
	case m["regexMatch"] != nil:
		return matchesWhole(text(m["regexMatch"]), value)
	case m["rangeMatch"] != nil:
		n, err := strconv.ParseInt(value, 10, 64)
		bounds := child(m, "rangeMatch")
		return err == nil && number(bounds["rangeStart"]) <= float64(n) && float64(n) < number(bounds["rangeEnd"])
	}
	return strings.HasPrefix(value, text(m["prefixMatch"])) && strings.HasSuffix(value, text(m["suffixMatch"]))
}

// services returns the links of all that could serve the request.
func (d destination) services() (links []any) {
	if d.service != nil {
		links = append(links, d.service)
	}
	for _, share := range objects(d.action["weightedBackendServices"]) {
		links = append(links, share["backendService"])
	}
	return links
}

// redirectStatus returns 0 for a request that is forwarded.
func (d destination) redirectStatus() int {
	if d.redirect == nil {
		return 0
	}
	statuses := map[string]int{"FOUND": 302, "SEE_OTHER": 303, "TEMPORARY_REDIRECT": 307, "PERMANENT_REDIRECT": 308}
	return cmp.Or(statuses[text(d.redirect["redirectResponseCode"])], 301)
}

// output returns the URL that a request is redirected or forwarded to, less its scheme.
// A rewrite by template or regular expression is not worked out.
func (d destination) output(v visitor) (address string, isKnown bool) {
	rewrite := child(d.action, "urlRewrite")
	path := cmp.Or(text(d.redirect["pathRedirect"]), v.path)
	if prefix := cmp.Or(text(d.redirect["prefixRedirect"]), text(rewrite["pathPrefixRewrite"])); prefix != "" {
		path = prefix + v.path[len(d.matched):]
	}
	if v.query != "" && d.redirect["stripQuery"] != true {
		path += "?" + v.query
	}
	isKnown = len(rewrite) == len(held(rewrite, "hostRewrite", "pathPrefixRewrite"))
	return cmp.Or(text(d.redirect["hostRedirect"]), text(rewrite["hostRewrite"]), v.host) + path, isKnown
}
