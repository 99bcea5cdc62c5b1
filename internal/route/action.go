package route

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/link"
)

// A Route is where a request goes. The urlmap package documents its fields.
type Route struct {
	Service   string
	Split     []Share
	URL       string
	Redirect  string
	Status    int
	Rule      string
	Uncertain []string
}

// A Share is one backend's part of a split.
type Share struct {
	Service  string
	Fraction float64
}

// Describe says in a few words where a route leads.
func (r Route) Describe(base link.Base) string {
	var shares []string
	for _, s := range r.Split {
		if s.Fraction > 0 {
			shares = append(shares, fmt.Sprintf("%.4g%% %s", 100*s.Fraction, base.Short(s.Service)))
		}
	}
	switch {
	case r.Redirect != "":
		return fmt.Sprintf("redirect %d %s", r.Status, r.Redirect)
	case r.Service != "":
		return base.Short(r.Service)
	}
	slices.Sort(shares)
	return cmp.Or(strings.Join(shares, " + "), "nothing")
}

// An action is what a rule or a default does with a request.
type action struct {
	service  string
	forward  *compute.HttpRouteAction
	redirect *compute.HttpRedirectAction
}

// A hit says how a request came to an action.
type hit struct {
	// length is that of the matched part of the path.
	length                int
	match                 *Match
	isDefault, inPathRule bool
}

var redirectStatus = map[string]int{
	"FOUND": http.StatusFound, "SEE_OTHER": http.StatusSeeOther,
	"TEMPORARY_REDIRECT": http.StatusTemporaryRedirect, "PERMANENT_REDIRECT": http.StatusPermanentRedirect,
}

func (a action) route(q *request, rule string, h hit) Route {
	q.backendDoubts = len(q.doubts)
	route := Route{Rule: rule}
	if a.redirect != nil {
		route.Redirect = redirect(a.redirect, q, h)
		route.Status = cmp.Or(redirectStatus[a.redirect.RedirectResponseCode], http.StatusMovedPermanently)
	} else {
		route.Service, route.URL = a.service, q.url(q.scheme, q.host, q.path, true)
	}
	if a.redirect == nil && a.forward != nil {
		route.split(a.forward.WeightedBackendServices)
		if rewrite := a.forward.UrlRewrite; rewrite != nil {
			route.URL = q.url(q.scheme, cmp.Or(rewrite.HostRewrite, q.host), rewritePath(rewrite, q, h), true)
		}
	}
	route.Uncertain = slices.Compact(slices.Sorted(slices.Values(q.doubts)))
	return route
}

func (r *Route) split(backends []*compute.WeightedBackendService) {
	var total int64
	for _, b := range backends {
		total += b.Weight
	}
	for i := 0; total > 0 && i < len(backends); i++ {
		b := backends[i]
		if r.Split = append(r.Split, Share{b.BackendService, float64(b.Weight) / float64(total)}); b.Weight == total {
			r.Service = b.BackendService
		}
	}
}

func redirect(to *compute.HttpRedirectAction, q *request, h hit) string {
	scheme, path := q.scheme, cmp.Or(to.PathRedirect, q.path)
	if to.HttpsRedirect {
		scheme = "https"
	}
	if to.PrefixRedirect != "" {
		path = to.PrefixRedirect + q.path[h.length:] // A default has matched nothing, so there it is prepended.
		byPattern := h.match != nil && (h.match.path.kind == byRegex || h.match.path.kind == byTemplate)
		if byPattern || h.inPathRule || strings.HasSuffix(to.PrefixRedirect, "/") {
			q.doubt("prefixRedirect is documented only for a plain prefix and without a trailing slash, and is taken to replace the matched part")
		}
	}
	return q.url(scheme, cmp.Or(to.HostRedirect, q.host), path, !to.StripQuery)
}

// A reference in a pathSubstitution is \1 or \g<name>. A dollar sign is text.
var reference = regexp.MustCompile(`\\([0-9])|\\g<(\w+)>`)

func rewritePath(rewrite *compute.UrlRewrite, q *request, h hit) string {
	switch m := h.match; {
	case rewrite.PathPrefixRewrite != "" && h.isDefault:
		q.doubt(`a default has matched no prefix, so pathPrefixRewrite is taken to replace the leading "/"`)
		return rewrite.PathPrefixRewrite + strings.TrimPrefix(q.path, "/")
	case rewrite.PathPrefixRewrite != "":
		return rewrite.PathPrefixRewrite + q.path[h.length:]
	case rewrite.PathTemplateRewrite != "" && m != nil && m.path.template != nil:
		return m.path.template.fill(rewrite.PathTemplateRewrite, m.path.compiled().FindStringSubmatch(q.path)[1:])
	case rewrite.RegexRewrite != nil:
		re, err := regexp.Compile(rewrite.RegexRewrite.PathPattern)
		if err != nil {
			q.doubt("the pattern of regexRewrite is malformed")
			break
		}
		substitution := strings.ReplaceAll(rewrite.RegexRewrite.PathSubstitution, "$", "$$")
		return re.ReplaceAllString(q.path, reference.ReplaceAllString(substitution, "$${$1$2}"))
	}
	return q.path
}
