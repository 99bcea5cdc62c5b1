package healthcheck

import (
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A protocol is a type of check, with the block that goes with it.
type protocol struct {
	name  Type
	block string
	// defaultPort is 0 for a protocol that has none.
	defaultPort int64
	// fields are those of the block, beside port and portSpecification.
	fields []string

	// table holds the rules of the block, and probe reads it from a check that has it.
	table schema.Table
	isSet func(*check) bool
	probe func(*check) probe
}

var (
	httpFields   = []string{"host", "portName", "proxyHeader", "requestPath", "response"}
	streamFields = []string{"portName", "proxyHeader", "request", "response"}
)

var protocols = []*protocol{
	newProtocol("HTTP", "httpHealthCheck", 80, httpFields, func(c *check) *compute.HTTPHealthCheck { return c.HttpHealthCheck }),
	newProtocol("HTTPS", "httpsHealthCheck", 443, httpFields, func(c *check) *compute.HTTPSHealthCheck { return c.HttpsHealthCheck }),
	newProtocol("HTTP2", "http2HealthCheck", 443, httpFields, func(c *check) *compute.HTTP2HealthCheck { return c.Http2HealthCheck }),
	newProtocol("TCP", "tcpHealthCheck", 80, streamFields, func(c *check) *compute.TCPHealthCheck { return c.TcpHealthCheck }),
	newProtocol("SSL", "sslHealthCheck", 443, streamFields, func(c *check) *compute.SSLHealthCheck { return c.SslHealthCheck }),
	newProtocol("GRPC", "grpcHealthCheck", 0, []string{"portName", "grpcServiceName"}, func(c *check) *compute.GRPCHealthCheck { return c.GrpcHealthCheck }),
	newProtocol("GRPC_WITH_TLS", "grpcTlsHealthCheck", 0, []string{"grpcServiceName"}, func(c *check) *compute.GRPCTLSHealthCheck { return c.GrpcTlsHealthCheck }),
}

func newProtocol[T any](name Type, block string, defaultPort int64, fields []string, in func(*check) *T) *protocol {
	p := &protocol{name: name, block: block, defaultPort: defaultPort, fields: fields}
	p.table = blockRules[T](p)
	p.isSet = func(c *check) bool { return in(c) != nil }
	p.probe = func(c *check) probe { return probeOf(in(c)) }
	return p
}

func (p *protocol) has(field string) bool { return slices.Contains(p.fields, field) }

// protocolNamed returns nil for a type that this version does not know.
func protocolNamed(name string) *protocol {
	return findProtocol(func(p *protocol) bool { return p.name == Type(name) })
}

// protocolIn returns the protocol whose block a check has, or nil.
func protocolIn(c *check) *protocol { return findProtocol(func(p *protocol) bool { return p.isIn(c) }) }

func findProtocol(is func(*protocol) bool) *protocol {
	if i := slices.IndexFunc(protocols, is); i >= 0 {
		return protocols[i]
	}
	return nil
}

// isIn reports whether a check has the block of p, which may be nil.
func (p *protocol) isIn(c *check) bool { return p != nil && p.isSet(c) }

func blocks() (names []string) {
	for _, p := range protocols {
		names = append(names, p.block)
	}
	return names
}

// completeProtocol keeps the type and the block together.
func completeProtocol(o editor[check]) {
	was, now := protocolIn(o.Was()), protocolIn(o.Now())
	keepsType := !o.Named("type") || !o.Changed("type")
	switch {
	case now != nil || !keepsType:
	case was == nil: // Its block is newer than this version.
		o.Revert("type")
	case o.Dropped(was.block):
		keep(o, "a check needs a protocol: only its fields return to their defaults", was.block)
		resetBlock(o, was)
		now = was
	}
	if now != nil && o.Changed("type", now.block) {
		if !o.Named("type") {
			o.Put("type", string(now.name), "it goes with "+now.block)
		}
		// The API does not say that a block can go without its type, and the type overwrites
		// nothing: after another writer's change of protocol the request fails either way.
		o.Resend("type")
	}
}

// resetBlock clears what a block holds beyond its defaults, apart from a port that has none.
func resetBlock(o editor[check], p *protocol) {
	block, needsPort := p.probe(o.Now()), p.defaultPort == 0
	stays := map[string]bool{
		"port":              needsPort || block.port == p.defaultPort,
		"portSpecification": needsPort || block.portSpecification == fixedPort,
		"portName":          needsPort,
		"proxyHeader":       block.proxyHeader == ProxyHeaderNone,
		"requestPath":       block.path == "/",
	}
	for _, field := range slices.Concat([]string{"port", "portSpecification"}, p.fields) {
		if path := p.block + "." + field; o.Has(path) && !stays[field] {
			o.Drop(path, "the Spec lacks "+p.block+", which Replace or LastApplied covers")
		}
	}
}

func checkProtocol(o object[check]) {
	all := blocks()
	if changed := o.Creating() || o.Changed("type") || o.Changed(all...); !changed || o.Failed("type") || slices.ContainsFunc(all, o.Failed) {
		return
	}
	c, old := o.Now(), o.Was()
	named, was, now := protocolNamed(c.Type), protocolIn(old), protocolIn(c)
	switch {
	case c.Type == "":
		o.Refusef("type", "a check needs a protocol: give one of %s", strings.Join(all, ", "))
	case named == nil:
		o.Refusef("type", "%q is no protocol that has a block in this version: give one of %s, and leave the type out", c.Type, strings.Join(all, ", "))
	case now == nil:
		o.Refusef(named.block, "is required while the type is %s: give it, or another protocol's block", c.Type)
	case now != named && !named.isIn(c):
		o.Refusef(named.block, "is required by type %s, but the check would have %s: a type and its block change together", c.Type, now.block)
	case was == nil && old.Type != "" && protocolNamed(old.Type) == nil:
		o.Refusef("type", "cannot change from %q, whose block this version cannot clear", old.Type)
	case was != nil && was != now:
		warnOfLostSettings(o, was, now)
	}
}

// warnOfLostSettings names the defaults that take over in a change of protocol, which may find nothing listening.
func warnOfLostSettings(o object[check], from, to *protocol) {
	was, now := from.probe(o.Was()), to.probe(o.Now())
	keptDefaultPort := was.way() == fixedPort && slices.Contains([]int64{0, from.defaultPort, to.defaultPort}, was.port)
	if leftToDefault := now.way() == fixedPort && !o.Named(to.block+".port") && now.port == 0; leftToDefault && !keptDefaultPort {
		o.Warnf(to.block+".port", "will be %d, its default, since the port of %s does not carry over", to.defaultPort, from.block)
	}
	hadPath := was.path != "" && was.path != "/"
	if hadPath && to.has("requestPath") && !o.Named(to.block+".requestPath") && now.path == "" {
		o.Warnf(to.block+".requestPath", `will be "/", its default, since %q of %s does not carry over`, was.path, from.block)
	}
}
