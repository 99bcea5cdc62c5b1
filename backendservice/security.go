package backendservice

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

type (
	iap         = compute.BackendServiceIAP
	tlsSettings = compute.BackendServiceTlsSettings
)

// noCredential, in both fields, brings back the OAuth client that Google manages. An empty string does not.
const noCredential = " "

func securityTables() []schema.Table {
	return []schema.Table{
		schema.For(iapRules),
		schema.For(func(t rules[compute.SecuritySettings]) {
			t.Field("subjectAltNames").Unordered()
			t.Field("clientTlsPolicy").Text(policyLink)
		}),
		schema.For(func(t rules[compute.AWSV4Signature]) {
			t.Field("accessKey").WriteOnly()
			t.Check(func(o object[compute.AWSV4Signature]) {
				if !o.Has("accessKey") {
					o.Warnf("accessKey", "the server may require the key whenever these settings change")
				}
			})
		}),
		schema.For(func(t rules[tlsSettings]) {
			t.Field("subjectAltNames").Unordered().AtMost(5)
			t.Field("authenticationConfig").Text(policyLink).FilledIf(func(_ *service, t *tlsSettings) bool { return t.Identity != "" })
			t.OneOf("identity", "sni+subjectAltNames")
			t.Complete(completeTLS)
		}),
		schema.For(func(t rules[compute.BackendServiceTlsSettingsSubjectAltName]) {
			t.OneOf("dnsName", "uniformResourceIdentifier")
		}),
	}
}

func iapRules(t rules[iap]) {
	credential := schema.Text{
		Met: func(_ link.Base, want, have string) bool { return isBlank(want) && isBlank(have) },
		Write: func(_ link.Base, s string) (string, error) {
			if isBlank(s) {
				return noCredential, nil
			}
			return s, nil
		},
	}
	t.ClearsByMember()
	t.Field("enabled").ClearedBy(false).SentAsZero(schema.Always)
	t.Field("oauth2ClientId").OneWay("the earlier client needs its secret, which a Record does not hold").
		Text(credential).ClearedBy(noCredential).AbsentMeets(func(_ *service, _ *iap, id string) bool { return isBlank(id) })
	t.Field("oauth2ClientSecret").Secret().Text(credential).ClearedBy(noCredential).AbsentMeets(holdsSecret)
	t.Field("oauth2ClientSecretSha256").Access(schema.OutputOnly)
	t.Complete(completeIAP)
}

// completeTLS keeps identity and authenticationConfig apart. They are no plain
// either/or, since the server fills in the second for the first, and so an export has both.
func completeTLS(o editor[tlsSettings]) {
	const identity, config = "identity", "authenticationConfig"
	switch {
	case !o.Has(config):
	case !o.Has(identity):
		if o.Changed(identity) && !o.Named(config) {
			o.Drop(config, "the server set it for the identity")
		}
	case (o.Changed(config) || o.Named(config) && o.Changed(identity)) && !o.Named(identity):
		o.Drop(identity, config+" takes its place")
	case o.Changed(identity, config):
		if o.Named(config) {
			o.Warnf(config, "is ignored, since the server sets it for the identity")
		}
		if o.Changed(identity) {
			o.Drop(config, identity+" takes its place")
		} else {
			o.Revert(config)
		}
	}
}

func hasIAP(s *service) bool { return s.Iap != nil && s.Iap.Enabled }

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

// holdsSecret compares a secret with the hash that GET returns in its place.
func holdsSecret(_ *service, stored *iap, secret string) bool {
	is := func(s string) bool {
		sum := sha256.Sum256([]byte(s))
		return strings.EqualFold(stored.Oauth2ClientSecretSha256, hex.EncodeToString(sum[:]))
	}
	if isBlank(secret) {
		return stored.Oauth2ClientSecretSha256 == "" || is("") || is(noCredential) || stored.Oauth2ClientId == noCredential
	}
	return is(secret)
}

// completeIAP sends the client's ID and secret as the pair that they are.
func completeIAP(o editor[iap]) {
	const id, secret, reason = "oauth2ClientId", "oauth2ClientSecret", "the client's ID and secret are set as a pair"
	o.Resend("enabled")
	if !o.Changed(id, secret) {
		return
	}
	switch noID, noSecret := isBlank(o.Now().Oauth2ClientId), isBlank(o.Now().Oauth2ClientSecret); {
	case noID && noSecret:
		o.Put(id, noCredential, reason)
		o.Put(secret, noCredential, reason)
	case o.Now().Oauth2ClientId == noCredential && o.Named(id):
		o.Warnf(id, "is blank, so the secret belongs to no client")
	case noID:
		o.Refusef(id, "is required: %s", reason)
	case noSecret && o.Named(id):
		o.Refusef(secret, "is required: %s", reason)
	case noSecret:
		o.Put(id, noCredential, reason)
	}
	o.Resend(id)
	o.Resend(secret)
}
