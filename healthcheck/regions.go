package healthcheck

import (
	"regexp"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/link"
)

var regionForm = regexp.MustCompile(`^[a-z]+(-[a-z]+)+[0-9]+$`)

// checkSourceRegions covers a check for Cloud DNS routing policies, which can do less than any other.
func checkSourceRegions(o object[check]) {
	c := o.Now()
	if len(c.SourceRegions) == 0 {
		return
	}
	if o.Changed("sourceRegions") {
		checkRegionList(o)
	}
	refuseIf := func(broken bool, field, format string, args ...any) {
		if broken && o.Changed("sourceRegions", field) && !o.Failed(field) {
			o.Refusef(field, format, args...)
		}
	}
	refuseIf(intervalOf(c) < 30, "checkIntervalSec", "would be %d, but a check with sourceRegions needs 30 or more", intervalOf(c))
	p := protocolNamed(c.Type)
	if !p.isIn(c) {
		return
	}
	if !slices.Contains([]Type{TypeHTTP, TypeHTTPS, TypeTCP}, p.name) {
		refuseIf(true, "type", "would be %s, but a check with sourceRegions is HTTP, HTTPS or TCP", p.name)
		return
	}
	refuseIf(p.probe(c).proxyHeader == ProxyHeaderProxyV1, p.block+".proxyHeader", "cannot be PROXY_V1 in a check with sourceRegions: make it NONE")
	if p.name == TypeTCP {
		refuseIf(c.TcpHealthCheck.Request != "", "tcpHealthCheck.request", "cannot stand beside sourceRegions: clear it")
	}
}

func checkRegionList(o object[check]) {
	regions := o.Now().SourceRegions
	name, _ := link.Parse(o.Now().SelfLink) // A plan does not start without a valid one.
	switch {
	case name.Scope != "global":
		o.Refusef("sourceRegions", "is for global checks only")
	case len(regions) != 3:
		o.Refusef("sourceRegions", "takes exactly 3 different regions, and has %d", len(regions))
	case !o.Creating() && len(o.Was().SourceRegions) == 0:
		o.Warnf("sourceRegions", "makes this a check for Cloud DNS only: no backend service or autohealing policy can use it")
	}
	if i := slices.IndexFunc(regions, func(r string) bool { return !regionForm.MatchString(r) }); i >= 0 {
		o.Warnf("sourceRegions", "%q does not look like the name of a region, such as us-east1", regions[i])
	}
}
