package healthcheck

import (
	"fmt"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// The three ways to choose a port, of which a check has one.
const (
	fixedPort   = PortSpecificationFixedPort
	namedPort   = PortSpecificationNamedPort
	servingPort = PortSpecificationServingPort
)

// way returns how the port is chosen.
func (p probe) way() PortSpecification {
	if p.portSpecification != "" {
		return p.portSpecification
	}
	return p.impliedWay()
}

// impliedWay is the way without a portSpecification, which the server never fills in. A number wins over a name.
func (p probe) impliedWay() PortSpecification {
	if p.port == 0 && p.portName != "" {
		return namedPort
	}
	return fixedPort
}

func portRules[T any](t rules[T], p *protocol) {
	port := t.Field("port").Range(0, 65535).Note("A 0 stands for none, and needs another way to choose the port.")
	if p.defaultPort != 0 {
		port.Note(fmt.Sprintf("A fixed port defaults to %d.", p.defaultPort)).DefaultFor(func(_ *check, block *T) any {
			without := probeOf(block)
			if without.port = 0; without.way() != fixedPort {
				return nil
			}
			return p.defaultPort
		})
	}
	t.Field("portSpecification").DefaultFor(func(_ *check, block *T) any { return string(probeOf(block).impliedWay()) }).
		Note("It follows a new port or port name, so a Spec needs it only for the serving port.")
	t.Complete(func(o editor[T]) {
		followNewPort(o, p)
		keepNeededPort(o, p)
	})
}

// followNewPort makes a number or a name that the Spec gives the way in which the port is chosen.
func followNewPort[T any](o editor[T], p *protocol) {
	now := probeOf(o.Now())
	givesNumber, givesName := now.port != 0 && o.Named("port"), now.portName != "" && o.Named("portName")
	nameReturns := now.portName != "" && probeOf(o.Was()).portName == "" && now.portSpecification == ""
	numberReturns := now.port != 0 && o.Changed("port")
	choose := func(way PortSpecification, field string) {
		if now.portSpecification != "" && now.portSpecification != way {
			o.Put("portSpecification", string(way), "the Spec gives a "+field)
		}
	}
	switch {
	case o.Named("portSpecification"):
	case givesNumber && o.Changed("port"):
		choose(fixedPort, "port")
	case givesName && !givesNumber && (o.Changed("portName") || numberReturns):
		choose(namedPort, "portName")
		o.Drop("port", "portName takes its place")
	case nameReturns && now.port == p.defaultPort && !givesNumber && !o.Changed("port"):
		o.Drop("port", "the server filled it in while there was no portName")
	}

	now = probeOf(o.Now())
	if now.port == 0 && now.way() != fixedPort && o.Named("port") {
		o.Drop("port", "a port of 0 stands for none")
	}
	isChanged := o.Changed("port", "portSpecification") || now.portName != probeOf(o.Was()).portName
	if now.way() != fixedPort || !isChanged {
		return
	}
	isChosen := o.Named("port", "portSpecification") // A port that is only given back leaves the name as it was.
	if now.portName != "" && !givesName && isChosen {
		o.Drop("portName", "port takes its place")
	}
	if lacksNumber := now.port == 0 && !o.Changed("port"); lacksNumber && now.portSpecification == fixedPort && p.defaultPort != 0 {
		o.Put("port", p.defaultPort, "USE_FIXED_PORT needs one, and this is the protocol's default")
	}
}

// missingPort returns the field that a block needs in order to have a port, or "".
func (p *protocol) missingPort(block probe) string {
	switch way := block.way(); {
	case way == fixedPort && block.port == 0 && p.defaultPort == 0:
		return "port"
	case way == namedPort && block.portName == "":
		return "portName"
	}
	return ""
}

// portFields are those that choose the port.
func (p *protocol) portFields() []string {
	if p.has("portName") {
		return []string{"port", "portSpecification", "portName"}
	}
	return []string{"port", "portSpecification"}
}

// keepNeededPort takes back what Replace or LastApplied has cleared, if the check would be left without a port.
func keepNeededPort[T any](o editor[T], p *protocol) {
	isAsked := func(field string) bool { return o.Changed(field) && !o.Dropped(field) }
	if p.missingPort(probeOf(o.Now())) != "" && !slices.ContainsFunc(p.portFields(), isAsked) {
		keep(o, "the check would have no port", p.portFields()...)
	}
}

// forbidOtherPorts is a rule of the check rather than of its block, so that it comes after [followNewPort].
func forbidOtherPorts(t rules[check], p *protocol) {
	under := func(ways ...PortSpecification) schema.Why[check, check] {
		return func(_, c *check, _ string) string {
			if way := p.probe(c).portSpecification; slices.Contains(ways, way) {
				return "portSpecification is " + string(way)
			}
			return ""
		}
	}
	cause := p.block + ".portSpecification"
	t.Field(p.block+".port").Forbidden(under(servingPort, namedPort), cause)
	if p.has("portName") {
		t.Field(p.block+".portName").Forbidden(under(servingPort), cause)
	}
}

func checkPort[T any](o object[T], p *protocol) {
	if changed := o.IsNew() || o.Changed(p.portFields()...); !changed || slices.ContainsFunc(p.portFields(), o.Failed) {
		return
	}
	now := probeOf(o.Now())
	switch missing := p.missingPort(now); {
	case now.way() == fixedPort && now.port == 0 && o.Named("port"):
		o.Refusef("port", "cannot be 0: give a number from 1 to 65535, or portSpecification USE_SERVING_PORT")
	case missing == "port":
		o.Refusef("port", "is required, since gRPC has no default port: give it, or portSpecification USE_SERVING_PORT")
	case missing != "" && !p.has(missing):
		o.Refusef("portSpecification", "cannot be USE_NAMED_PORT, since this protocol has no portName")
	case missing != "":
		o.Refusef(missing, "is required while portSpecification is USE_NAMED_PORT")
	case now.way() == namedPort:
		o.Warnf("portName", "is not supported, says the API's reference: USE_SERVING_PORT follows the backend service's named port")
	case now.way() == fixedPort && now.portName != "":
		o.Warnf("portName", "has no effect, since the port is chosen by number")
	}
}
