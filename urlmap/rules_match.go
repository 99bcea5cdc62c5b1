package urlmap

import (
	"math"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/route"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

func matchTables() []schema.Table {
	return []schema.Table{
		schema.For(matchRules),
		schema.For(func(t rules[compute.HttpHeaderMatch]) {
			kinds := []string{"exactMatch", "prefixMatch", "suffixMatch", "regexMatch", "presentMatch", "rangeMatch"}
			t.Field("headerName").Text(schema.Folded)
			t.Field("regexMatch").Text(regex)
			t.Field(kinds[:len(kinds)-1]...).Yields().Zero(kindZero(func(h *compute.HttpHeaderMatch) bool {
				return h.ExactMatch != "" || h.PrefixMatch != "" || h.SuffixMatch != "" || h.RegexMatch != "" || h.PresentMatch || h.RangeMatch != nil
			}))
			t.OneOf(kinds...)
			t.Label(func(h *compute.HttpHeaderMatch) string { return h.HeaderName })
			t.Check(func(o object[compute.HttpHeaderMatch]) {
				o.Require("headerName")
				o.Require(kinds...)
			})
		}),
		schema.For(func(t rules[compute.HttpQueryParameterMatch]) {
			kinds := []string{"exactMatch", "regexMatch", "presentMatch"}
			t.Field("regexMatch").Text(regex)
			t.Field(kinds...).Yields().Zero(kindZero(func(q *compute.HttpQueryParameterMatch) bool {
				return q.ExactMatch != "" || q.RegexMatch != "" || q.PresentMatch
			}))
			t.OneOf(kinds...)
			t.Label(func(q *compute.HttpQueryParameterMatch) string { return q.Name })
			t.Check(func(o object[compute.HttpQueryParameterMatch]) {
				o.Require("name")
				o.Require(kinds...)
			})
		}),
		schema.For(func(t rules[compute.Int64RangeMatch]) {
			t.Shape(schema.Distinct)
			t.Field("rangeStart", "rangeEnd").Range(math.MinInt64, math.MaxInt64).SentAsZero(schema.Always)
			t.Check(func(o object[compute.Int64RangeMatch]) {
				if o.Now().RangeEnd <= o.Now().RangeStart {
					o.Refusef("rangeEnd", "must be above rangeStart, or no value is in the range")
				}
			})
		}),
		schema.For(func(t rules[compute.MetadataFilter]) {
			t.Field("filterLabels").Unordered().AtMost(64)
			t.Check(func(o object[compute.MetadataFilter]) { o.Require("filterLabels") })
		}),
		schema.For(func(t rules[compute.MetadataFilterLabelMatch]) {
			t.Field("name").Text(limited(1024))
			t.Field("value").Text(limited(1024)).SentAsZero(schema.Always)
			t.Check(func(o object[compute.MetadataFilterLabelMatch]) { o.Require("name") })
		}),
	}
}

var otherPathKinds = []string{"fullPathMatch", "regexMatch", "pathTemplateMatch"}

func matchRules(t rules[routeMatch]) {
	// An empty prefix matches everything. An exact match without a kind may have one that is newer than the client.
	t.Field("prefixMatch").Text(rootedPath).SentAsZero(func(_ *urlMap, m *routeMatch, exact bool) schema.Presence {
		return schema.If(!exact && m.FullPathMatch == "" && m.RegexMatch == "" && m.PathTemplateMatch == "", schema.Present)
	})
	// Any other kind that is empty, as an unset variable leaves it, must not pass for that prefix.
	t.Field(otherPathKinds...).Yields().Zero(func(_ *urlMap, m *routeMatch, _ bool) schema.Presence {
		return schema.If(route.PathOf(m) != "", schema.Harmless)
	})
	t.Field("fullPathMatch").Text(limited(1024))
	t.Field("regexMatch").Text(regex)
	t.Field("pathTemplateMatch").Text(pathTemplate)
	t.Field("ignoreCase").Forbidden(schema.When("regexMatch does not allow it, but takes (?i)", func(_ *urlMap, m *routeMatch) bool { return m.RegexMatch != "" }))
	t.Field("headerMatches", "queryParameterMatches", "metadataFilters").Unordered()
	t.OneOf(append([]string{"prefixMatch"}, otherPathKinds...)...)
	t.Complete(refuseEmptyKind)
	t.Check(func(o object[routeMatch]) {
		if full := o.Now().FullPathMatch; full != "" && full[0] != '/' && o.Changed("fullPathMatch") {
			o.Warnf("fullPathMatch", `matches no request, since every path starts with "/"`)
		}
	})
}

// refuseEmptyKind runs before the rules are put in order, where such a match would count as a catch-all.
func refuseEmptyKind(o editor[routeMatch]) {
	for _, name := range otherPathKinds {
		if route.PathOf(o.Now()) == "" && o.Has(name) {
			o.Failf(gcpupdate.ErrInvalid, name, `is empty: to match every path, write prefixMatch "/"`)
		}
	}
}

// kindZero covers a match that has one of several kinds. If a plain struct
// shows none, one was a zero, but there is no telling which. Beside a kind that
// shows, a zero says nothing.
func kindZero[T any](shows func(*T) bool) schema.Judge[urlMap, T] {
	return func(m *urlMap, match *T, exact bool) schema.Presence {
		if shows(match) {
			return schema.Harmless
		}
		return schema.Lost(m, match, exact)
	}
}
