package healthcheck

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A probe is what the rules read of a protocol's block. Google has a struct for
// each protocol, and they share these fields by name only.
type probe struct {
	port              int64
	portName          string
	portSpecification PortSpecification
	proxyHeader       ProxyHeader
	path              string
}

func probeOf[T any](block *T) probe {
	v := reflect.ValueOf(block).Elem()
	text := func(field string) string {
		if f := v.FieldByName(field); f.IsValid() {
			return f.String()
		}
		return ""
	}
	return probe{v.FieldByName("Port").Int(), text("PortName"), PortSpecification(text("PortSpecification")), ProxyHeader(text("ProxyHeader")), text("RequestPath")}
}

// blockRules returns the table of Google's struct T, which is the block of p.
func blockRules[T any](p *protocol) schema.Table {
	return schema.For(func(t rules[T]) {
		t.Shape(schema.Distinct)
		portRules(t, p)
		for _, field := range p.fields {
			switch f := t.Field(field); field {
			case "requestPath":
				f.Default("/").Text(requestPath)
			case "proxyHeader":
				f.Default(string(ProxyHeaderNone))
			case "request", "response", "grpcServiceName":
				f.Text(shortASCII).Note("It holds at most 1,024 ASCII characters.")
			}
		}
		t.Check(func(o object[T]) {
			checkPort(o, p)
			now := probeOf(o.Now())
			warnIfUnknown(o, "portSpecification", now.portSpecification, fixedPort, namedPort, servingPort)
			warnIfUnknown(o, "proxyHeader", now.proxyHeader, ProxyHeaderNone, ProxyHeaderProxyV1)
			if now.path != "" && !strings.HasPrefix(now.path, "/") && o.Changed("requestPath") {
				o.Warnf("requestPath", "%q does not start with a slash, as the path of a request does", now.path)
			}
		})
	})
}

func warnIfUnknown[T any, E ~string](o object[T], field string, value E, known ...E) {
	if value != "" && !slices.Contains(known, value) && o.Changed(field) {
		o.Warnf(field, "%q is none of %v: the server may drop a value that it does not know, and then every plan sends it again", value, known)
	}
}

var shortASCII = schema.Text{Write: func(_ link.Base, s string) (string, error) {
	switch {
	case strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }):
		return s, errors.New("takes only ASCII")
	case len(s) > 1024:
		return s, fmt.Errorf("has %d characters, and takes at most 1024", len(s))
	}
	return s, nil
}}

// notInURI finds a character that RFC 3986 has no place for, or a % that starts no escape.
var notInURI = regexp.MustCompile(`[^\w\-.~:/?#\[\]@!$&'()*+,;=%]|%[[:xdigit:]]?(?:[^[:xdigit:]]|$)`)

var requestPath = schema.Text{
	Write: func(_ link.Base, s string) (string, error) {
		if found := notInURI.FindString(s); found != "" {
			return s, fmt.Errorf("has %q, which RFC 3986 does not allow: percent-encode it", found)
		}
		return s, nil
	},
	EmptyClears: true,
}
