package backendservice

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

type (
	iap         = compute.BackendServiceIAP
	tlsSettings = compute.BackendServiceTlsSettings
)

// noCredential, in both fields, brings back the OAuth client that Google manages. An empty string does not.
const noCredential = " "

func securityRules() []engine.Table {
	credential := engine.Text{
		Met: func(_ link.Base, want, have string) bool { return isBlank(want) && isBlank(have) },
		Write: func(_ link.Base, s string) (string, error) {
			if isBlank(s) {
				return noCredential, nil
			}
			return s, nil
		},
	}
	return []engine.Table{
		rules[iap]{
			ClearsByMember: true,
			OutputOnly:     []string{"oauth2ClientSecretSha256"},
			Secrets:        []string{"oauth2ClientSecret"},
			Texts:          texts{"oauth2ClientId": credential, "oauth2ClientSecret": credential},
			Resets:         values{"enabled": false, "oauth2ClientId": noCredential, "oauth2ClientSecret": noCredential},
			Required:       zeros[iap]{"enabled": engine.Always[service, iap]},
			Implied: map[string]func(*iap, string) bool{
				"oauth2ClientId":     func(_ *iap, id string) bool { return isBlank(id) },
				"oauth2ClientSecret": holdsSecret,
			},
			Check: checkIAP,
		},
		rules[compute.SecuritySettings]{Sets: []string{"subjectAltNames"}, Texts: texts{"clientTlsPolicy": policyLink}},
		rules[compute.AWSV4Signature]{
			Secrets:   []string{"accessKey"},
			WriteOnly: []string{"accessKey"},
			Check: func(o object[compute.AWSV4Signature]) {
				if !o.Has("accessKey") {
					o.Warnf("accessKey", "the server may require the key whenever these settings change")
				}
			},
		},
		rules[tlsSettings]{
			Sets:   []string{"subjectAltNames"},
			Texts:  texts{"authenticationConfig": policyLink},
			Filled: values{"authenticationConfig": func(_ *service, t *tlsSettings) bool { return t.Identity != "" }},
			OneOf:  [][]string{{"identity", "sni+subjectAltNames"}},
			Check:  checkTLS,
		},
		rules[compute.BackendServiceTlsSettingsSubjectAltName]{OneOf: [][]string{{"dnsName", "uniformResourceIdentifier"}}},
	}
}

// checkTLS keeps identity and authenticationConfig apart. They are no plain
// either/or, since the server fills in the second for the first, and so an export has both.
func checkTLS(o object[tlsSettings]) {
	const identity, config = "identity", "authenticationConfig"
	switch {
	case !o.Has(config):
	case !o.Has(identity):
		if o.Changed(identity) && !o.Named(config) {
			o.Drop(config, "the server set it for the identity")
		}
	case o.Changed(config) && !o.Named(identity):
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
	if o.Changed("subjectAltNames") && len(o.Now().SubjectAltNames) > 5 {
		o.Errorf("subjectAltNames", "holds at most 5 names")
	}
}

func hasIAP(s *service) bool { return s.Iap != nil && s.Iap.Enabled }

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

// holdsSecret compares a secret with the hash that GET returns in its place.
func holdsSecret(stored *iap, secret string) bool {
	is := func(s string) bool {
		sum := sha256.Sum256([]byte(s))
		return strings.EqualFold(stored.Oauth2ClientSecretSha256, hex.EncodeToString(sum[:]))
	}
	if isBlank(secret) {
		return stored.Oauth2ClientSecretSha256 == "" || is("") || is(noCredential) || stored.Oauth2ClientId == noCredential
	}
	return is(secret)
}

// checkIAP sends the client's ID and secret as the pair that they are.
func checkIAP(o object[iap]) {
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
		o.Errorf(id, "is required: %s", reason)
	case noSecret && o.Named(id):
		o.Errorf(secret, "is required: %s", reason)
	case noSecret:
		o.Put(id, noCredential, reason)
	}
	o.Resend(id)
	o.Resend(secret)
}
