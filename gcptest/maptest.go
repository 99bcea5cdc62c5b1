package gcptest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// A testFailure is a failed test of a URL map, as validate reports it and as a write does.
type testFailure struct {
	report  object
	message string
}

func failedTests(t target, urlMap object) (failures []testFailure) {
	for _, test := range objects(urlMap["tests"]) {
		if report, problem := runTest(t, urlMap, test); report != nil {
			report["host"], report["path"] = test["host"], test["path"]
			failures = append(failures, testFailure{report, fmt.Sprintf("Test failure: Expect URL '%s%s' to %s.", text(test["host"]), text(test["path"]), problem)})
		}
	}
	return failures
}

func newVisitor(test object) visitor {
	target, _, _ := strings.Cut(text(test["path"]), "#")
	path, query, _ := strings.Cut(target, "?")
	v := visitor{text(test["host"]), cmp.Or(path, "/"), query, http.Header{}}
	for _, name := range []string{"Host", ":authority"} {
		v.headers.Set(name, v.host)
	}
	v.headers.Set(":method", http.MethodGet)
	for _, header := range objects(test["headers"]) {
		v.headers.Set(text(header["name"]), text(header["value"]))
	}
	return v
}

// runTest returns a nil report for a test that passes. Any service of a split will do, since GCP does not say how it judges one.
func runTest(t target, urlMap, test object) (report object, problem string) {
	v := newVisitor(test)
	d := v.destination(urlMap)
	services := d.services()
	if want := expand(t, test["service"]); text(test["service"]) != "" && !slices.Contains(services, any(want)) {
		got := ""
		if len(services) > 0 {
			got = text(services[0])
		}
		return object{"expectedService": want, "actualService": got}, fmt.Sprintf("map to service '%s', but actually mapped to '%s'", want, got)
	}
	if want, got := int(number(test["expectedRedirectResponseCode"])), d.redirectStatus(); want != 0 && want != got {
		return object{"expectedRedirectResponseCode": want, "actualRedirectResponseCode": got}, fmt.Sprintf("redirect with code %d, but the code is %d", want, got)
	}
	want := text(test["expectedOutputUrl"])
	address, isKnown := d.output(v)
	// A test has no scheme of its own, so either will do unless a redirect sets one.
	scheme, _, _ := strings.Cut(want, "://")
	if d.redirect["httpsRedirect"] == true {
		scheme = "https"
	}
	if got := scheme + "://" + address; want != "" && isKnown && want != got {
		return object{"expectedOutputUrl": want, "actualOutputUrl": got}, fmt.Sprintf("have output URL '%s', but it has '%s'", want, got)
	}
	return nil, ""
}

// validateMap stores nothing, and answers 200 whatever it finds. The map need not exist.
func (s *Server) validateMap(r request) (object, *apiError) {
	e, err := writeCompute(r.target, "insert", nil, enter(r.body, "resource"))
	if err == nil {
		err = s.danglingLink(r.target, e.doc)
	}
	if err != nil {
		return object{"result": object{"loadSucceeded": false, "loadErrors": []any{err.message}}}, nil
	}
	result := object{"loadSucceeded": true, "testPassed": true}
	for _, f := range failedTests(r.target, e.doc) {
		result["testPassed"], result["testFailures"] = false, append(list(result["testFailures"]), f.report)
	}
	return object{"result": result}, nil
}
