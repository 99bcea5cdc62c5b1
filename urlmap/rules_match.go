package urlmap

import (
	"math"
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/route"
)

func matchRules() []engine.Table {
	headerKinds := []string{"exactMatch", "prefixMatch", "suffixMatch", "regexMatch", "presentMatch"}
	queryKinds := []string{"exactMatch", "regexMatch", "presentMatch"}
	headerZeros := kindZeros(headerKinds, func(h *compute.HttpHeaderMatch) bool {
		return h.ExactMatch != "" || h.PrefixMatch != "" || h.SuffixMatch != "" || h.RegexMatch != "" || h.PresentMatch || h.RangeMatch != nil
	})
	queryZeros := kindZeros(queryKinds, func(q *compute.HttpQueryParameterMatch) bool {
		return q.ExactMatch != "" || q.RegexMatch != "" || q.PresentMatch
	})
	allHeaderKinds := append(slices.Clone(headerKinds), "rangeMatch")
	otherPathKinds := []string{"fullPathMatch", "regexMatch", "pathTemplateMatch"}
	anyInteger := [2]float64{math.MinInt64, math.MaxInt64}
	return []engine.Table{
		rules[routeMatch]{
			Sets:  []string{"headerMatches", "queryParameterMatches", "metadataFilters"},
			Texts: texts{"prefixMatch": rootedPath, "fullPathMatch": limited(1024), "regexMatch": regex, "pathTemplateMatch": pathTemplate},
			// An empty prefix matches everything. An exact match without a kind may have one that is newer than the client.
			Required: zeros[routeMatch]{"prefixMatch": func(_ *urlMap, m *routeMatch, exact bool) engine.Presence {
				return engine.If(!exact && m.FullPathMatch == "" && m.RegexMatch == "" && m.PathTemplateMatch == "", engine.Present)
			}},
			// Any other kind that is empty, as an unset variable leaves it, must not pass for that prefix.
			Zeros: engine.Each[engine.Zero[urlMap, routeMatch]](func(_ *urlMap, m *routeMatch, _ bool) engine.Presence {
				return engine.If(route.PathOf(m) != "", engine.Harmless)
			}, otherPathKinds...),
			Yielding: otherPathKinds,
			OneOf:    [][]string{append([]string{"prefixMatch"}, otherPathKinds...)},
			Check: func(o object[routeMatch]) {
				if full := o.Now().FullPathMatch; full != "" && full[0] != '/' && o.Changed("fullPathMatch") {
					o.Warnf("fullPathMatch", `matches no request, since every path starts with "/"`)
				}
				path := route.PathOf(o.Now())
				for _, name := range otherPathKinds {
					if path == "" && o.Has(name) {
						o.Errorf(name, `is empty: to match every path, write prefixMatch "/"`)
					}
				}
			},
			Forbid: []forbid[routeMatch]{{
				Fields: []string{"ignoreCase"},
				Why:    engine.When("regexMatch does not allow it, but takes (?i)", func(_ *urlMap, m *routeMatch) bool { return m.RegexMatch != "" }),
			}},
		},
		rules[compute.HttpHeaderMatch]{
			Label:    func(h *compute.HttpHeaderMatch) string { return h.HeaderName },
			Texts:    texts{"headerName": engine.Folded, "regexMatch": regex},
			Zeros:    headerZeros,
			Yielding: headerKinds,
			OneOf:    [][]string{allHeaderKinds},
			Check: func(o object[compute.HttpHeaderMatch]) {
				o.Require("headerName")
				o.Require(allHeaderKinds...)
			},
		},
		rules[compute.HttpQueryParameterMatch]{
			Label:    func(q *compute.HttpQueryParameterMatch) string { return q.Name },
			Texts:    texts{"regexMatch": regex},
			Zeros:    queryZeros,
			Yielding: queryKinds,
			OneOf:    [][]string{queryKinds},
			Check: func(o object[compute.HttpQueryParameterMatch]) {
				o.Require("name")
				o.Require(queryKinds...)
			},
		},
		rules[compute.Int64RangeMatch]{
			Distinct: true,
			Required: always[compute.Int64RangeMatch]("rangeStart", "rangeEnd"),
			Ranges:   ranges{"rangeStart": anyInteger, "rangeEnd": anyInteger},
			Check: func(o object[compute.Int64RangeMatch]) {
				if o.Now().RangeEnd <= o.Now().RangeStart {
					o.Errorf("rangeEnd", "must be above rangeStart, or no value is in the range")
				}
			},
		},
		rules[compute.MetadataFilter]{
			Sets: []string{"filterLabels"},
			Check: func(o object[compute.MetadataFilter]) {
				o.Require("filterLabels")
				checkCount(o, "filterLabels", o.Now().FilterLabels, 64)
			},
		},
		rules[compute.MetadataFilterLabelMatch]{
			Texts:    texts{"name": limited(1024), "value": limited(1024)},
			Required: always[compute.MetadataFilterLabelMatch]("value"),
			Check:    func(o object[compute.MetadataFilterLabelMatch]) { o.Require("name") },
		},
	}
}

// kindZeros covers a match that has one of several kinds. If a plain struct
// shows none, one was a zero, but there is no telling which. Beside a kind that
// shows, a zero says nothing.
func kindZeros[T any](kinds []string, shows func(*T) bool) zeros[T] {
	zero := func(m *urlMap, match *T, exact bool) engine.Presence {
		if shows(match) {
			return engine.Harmless
		}
		return engine.Lost(m, match, exact)
	}
	return engine.Each[engine.Zero[urlMap, T]](zero, kinds...)
}
