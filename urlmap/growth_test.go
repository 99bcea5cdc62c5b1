package urlmap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

const toService, toOther = `"service": "global/backendServices/s"`, `"service": "global/backendServices/other"`

// repeat joins n copies of an item, with # for the copy's number from 1, and @ for the next.
func repeat(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.NewReplacer("#", strconv.Itoa(i+1), "@", strconv.Itoa(i+2)).Replace(item)
	}
	return strings.Join(items, ",")
}

func mapFrom(hosts, matcher, more string) *urlMap {
	m := new(urlMap)
	return plantest.Must(m, fieldmask.Unmarshal([]byte(`{"selfLink": "projects/demo/global/urlMaps/edge", "fingerprint": "AQ==",
		"defaultService": "global/backendServices/web", "hostRules": [{"hosts": [`+hosts+`], "pathMatcher": "main"}],
		"pathMatchers": [{"name": "main", "defaultService": "global/backendServices/web", `+matcher+`}]`+more+`}`), m))
}

func mapWith(rules string) *urlMap { return mapFrom(`"a.example"`, `"routeRules": [`+rules+`]`, "") }

func specFrom(doc string) *Spec { return plantest.Must(ParseSpec([]byte(doc))) }

func specWith(rules string) *Spec {
	return specFrom(`{"pathMatchers": [{"name": "main", "routeRules": [` + rules + `]}]}`)
}

func numbered(n int, match string) string {
	return repeat(n, `{"priority": #000, "matchRules": [{`+match+`}], `+toService+`}`)
}

func floating(n int, match string) string {
	return repeat(n, `{"matchRules": [{`+match+`}], `+toOther+`}`)
}

const eachPrefix = `"prefixMatch": "/p#/"`

func hostsLeave(n int) (*urlMap, *Spec) {
	return mapFrom(repeat(n, `"h#.example"`), `"routeRules": [`+numbered(n, eachPrefix)+`]`, ""),
		specFrom(`{"hostRules": [` + repeat(n, `{"hosts": ["h#.example"], "pathMatcher": "m#"}`) + `],
			"pathMatchers": [` + repeat(n, `{"name": "m#", "defaultService": "global/backendServices/x#"}`) + `]}`)
}

type shape struct {
	name string
	make func(n int) (*urlMap, *Spec)
}

// shapesOfMatches add one rule, and as many again, to rules with each kind of match.
func shapesOfMatches() (shapes []shape) {
	header := func(match string) string { return `"prefixMatch": "/", "headerMatches": [{` + match + `}]` }
	for _, kind := range [][2]string{
		{"prefixes", eachPrefix},
		{"paths in any case", `"fullPathMatch": "/p#/a", "ignoreCase": true`},
		{"templates", `"pathTemplateMatch": "/api/{v}/p#/**"`},
		{"template endings", `"pathTemplateMatch": "/**.p#"`},
		{"regexes", `"regexMatch": "^(/p#)/[a-z]+$"`},
		{"header values", header(`"headerName": "h", "exactMatch": "p#"`)},
		{"header prefixes", header(`"headerName": "h", "prefixMatch": "p#-"`)},
		{"header suffixes", header(`"headerName": "h", "suffixMatch": "-p#"`)},
		{"header regexes", header(`"headerName": "h", "regexMatch": "p#-[a-z]+"`)},
		{"header ranges", header(`"headerName": "p", "rangeMatch": {"rangeStart": "#0", "rangeEnd": "#5"}`)},
		{"regex endings", `"regexMatch": ".*[.]p#"`},
		{"header names", header(`"headerName": "p#", "presentMatch": true`)},
	} {
		other := strings.Replace(kind[1], "p#", "q#", 1)
		shapes = append(shapes,
			shape{"one among " + kind[0], func(n int) (*urlMap, *Spec) { return mapWith(numbered(n, kind[1])), specWith(floating(1, other)) }},
			shape{"many among " + kind[0], func(n int) (*urlMap, *Spec) { return mapWith(numbered(n, kind[1])), specWith(floating(n, other)) }})
	}
	return shapes
}

// BenchmarkGrowth plans and prints each shape at two sizes. The larger should take about ten times as long.
func BenchmarkGrowth(b *testing.B) {
	for _, s := range append(shapesOfMatches(), []shape{
		{"each rule before another", func(n int) (*urlMap, *Spec) {
			return mapWith(numbered(n, eachPrefix)), specWith(repeat(n, `{"matchRules": [{"prefixMatch": "/p#/x"}], "before": [{`+eachPrefix+`}], `+toOther+`}`))
		}},
		{"each rule after the last", func(n int) (*urlMap, *Spec) {
			return mapWith(numbered(1, eachPrefix)), specWith(repeat(n, `{"matchRules": [{"prefixMatch": "/p@/"}], "after": [{`+eachPrefix+`}], `+toOther+`}`))
		}},
		{"each rule before one that it overlaps", func(n int) (*urlMap, *Spec) {
			const onHeader = `"prefixMatch": "/", "headerMatches": [{"headerName": "h#", "presentMatch": true}]`
			return mapWith(numbered(n, eachPrefix)), specWith(repeat(n, `{"matchRules": [{`+onHeader+`}], "before": [{`+eachPrefix+`}], `+toOther+`}`))
		}},
		{"the order reversed", func(n int) (*urlMap, *Spec) {
			desired := specWith(floating(n, eachPrefix))
			slices.Reverse(desired.PathMatchers[0].RouteRules)
			return mapWith(numbered(n, eachPrefix)), desired
		}},
		{"all rules renumbered", func(n int) (*urlMap, *Spec) {
			return mapWith(numbered(n, eachPrefix)), specWith(repeat(n, `{"priority": #001, "matchRules": [{`+eachPrefix+`}]}`))
		}},
		{"a rule of many matches moves", func(n int) (*urlMap, *Spec) {
			matches := `"matchRules": [` + repeat(n, `{"pathTemplateMatch": "/*/q#"}`) + `]`
			return mapWith(`{"priority": 0, ` + matches + `, ` + toOther + `}, ` + numbered(n, eachPrefix)), specWith(`{"priority": 2000000000, ` + matches + `}`)
		}},
		{"a match of many headers", func(n int) (*urlMap, *Spec) {
			return mapWith(numbered(1, eachPrefix)), specWith(`{"matchRules": [{"prefixMatch": "/", "headerMatches": [` + repeat(n, `{"headerName": "h#", "exactMatch": "1"}`) + `]}], ` + toOther + `}`)
		}},
		{"a long regex", func(n int) (*urlMap, *Spec) {
			return mapWith(numbered(1, eachPrefix)), specWith(floating(1, `"regexMatch": "/`+strings.Repeat(".{1000}", 140*n/2000)+`"`))
		}},
		{"hosts leave a matcher", hostsLeave},
		{"rules change for many hosts", func(n int) (*urlMap, *Spec) {
			return mapFrom(repeat(n, `"*.h#.example"`), `"routeRules": [`+numbered(n, eachPrefix)+`]`, ""), specWith(floating(n, eachPrefix))
		}},
		{"path rules", func(n int) (*urlMap, *Spec) {
			return mapFrom(`"a.example"`, `"pathRules": [{"paths": [`+repeat(n, `"/p#/*"`)+`], `+toService+`}]`, ""),
				specFrom(`{"pathMatchers": [{"name": "main", "pathRules": [` + repeat(n, `{"paths": ["/p#/*"], "service": "global/backendServices/x#"}`) + `]}]}`)
		}},
		{"tests of templates", func(n int) (*urlMap, *Spec) {
			tests := `, "tests": [` + repeat(n, `{"host": "a.example", "path": "/api/v/p#/x", `+toService+`}`) + `]`
			return mapFrom(`"a.example"`, `"routeRules": [`+numbered(n, `"pathTemplateMatch": "/api/{v}/p#/**"`)+`]`, tests), specWith(floating(1, eachPrefix))
		}},
	}...) {
		for _, n := range []int{200, 2000} {
			b.Run(fmt.Sprint(s.name, "/", n), func(b *testing.B) {
				current, desired := s.make(n)
				for b.Loop() {
					_ = plantest.Must(Build(current, desired)).String()
				}
			})
		}
	}
}
