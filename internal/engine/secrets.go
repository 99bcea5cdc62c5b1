package engine

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// hidden stands in for a secret.
const hidden = "(secret)"

// redact hides the secrets of a struct that has just been copied.
func redact(n *node, _, v reflect.Value) {
	for _, f := range n.fields {
		switch value := v.Field(f.Index); {
		case !f.secret || wire.Empty(value):
		case f.kind == strs:
			value.Set(reflect.ValueOf([]string{hidden}))
		default:
			value.SetString(hidden)
		}
	}
}

// Redact hides the secrets within a body, in place, and returns them.
func (r *Result) Redact(body any) (secrets []string) {
	wire.Walk(reflect.ValueOf(body), func(t *wire.Struct, v reflect.Value) {
		n := r.schema.nodes[t.Type]
		if n == nil {
			return
		}
		for _, f := range n.fields {
			if f.secret && f.kind == strs {
				secrets = append(secrets, stringList(v.Field(f.Index))...)
			} else if f.secret {
				secrets = append(secrets, v.Field(f.Index).String())
			}
		}
		redact(n, v, v)
	})
	return secrets
}

// Scrub returns a message without the secrets, also where it holds them as JSON, or as JSON within JSON.
func Scrub(message string, secrets []string) string {
	for _, secret := range secrets {
		for i := 0; i < 3 && strings.TrimSpace(secret) != ""; i++ {
			plain, forHTML := strconv.Quote(secret), string(encode(secret))
			message = strings.NewReplacer(secret, hidden, plain[1:len(plain)-1], hidden).Replace(message)
			secret = forHTML[1 : len(forHTML)-1]
		}
	}
	return message
}

// StripSecrets removes the secrets from a Spec, in place.
func (s *Schema) StripSecrets(spec any) {
	secrets := map[reflect.Type][]int{}
	for _, n := range s.nodes {
		for _, f := range n.fields {
			if f.secret {
				secrets[n.specType.Type] = append(secrets[n.specType.Type], f.spec)
			}
		}
	}
	wire.Walk(reflect.ValueOf(spec), func(t *wire.Struct, v reflect.Value) {
		for _, i := range secrets[t.Type] {
			v.Field(i).SetZero()
		}
	})
}
