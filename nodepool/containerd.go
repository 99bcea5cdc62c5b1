package nodepool

import (
	"slices"
	"strings"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

func containerdTables() []schema.Table {
	type registryAccess = container.PrivateRegistryAccessConfig
	return []schema.Table{
		schema.For(func(t rules[container.ContainerdConfig]) { t.Field("registryHosts").AtMost(25) }),
		schema.For(func(t rules[registryAccess]) {
			t.Field("certificateAuthorityDomainConfig").
				Forbidden(whileEnabled("privateRegistryAccessConfig", func(a *registryAccess) bool { return a.Enabled }), "enabled")
		}),
		schema.For(func(t rules[container.CertificateAuthorityDomainConfig]) {
			t.Field("fqdns").Unordered()
			t.Check(func(o object[container.CertificateAuthorityDomainConfig]) {
				checkHostNames(o, "fqdns", "*/", o.Now().Fqdns...)
			})
		}),
		schema.For(func(t rules[container.RegistryHostConfig]) {
			t.Field("server").Key()
			t.Field("hosts").AtMost(10)
			t.Check(func(o object[container.RegistryHostConfig]) { checkHostNames(o, "server", "*/", o.Now().Server) })
		}),
		schema.For(hostRules),
		schema.For(func(t rules[container.RegistryHeader]) {
			t.Field("key").Key()
			t.Field("value").Secret()
		}),
	}
}

func hostRules(t rules[container.HostConfig]) {
	t.Field("host").Key()
	t.Field("capabilities").Unordered().Note("A host without any has them all.")
	t.Field("dialTimeout").Default("30s")
	t.Complete(func(o editor[container.HostConfig]) {
		all := []string{"HOST_CAPABILITY_PULL", "HOST_CAPABILITY_PUSH", "HOST_CAPABILITY_RESOLVE"}
		if !o.IsNew() && len(o.Was().Capabilities) == 0 && slices.Equal(slices.Sorted(slices.Values(o.Now().Capabilities)), all) {
			o.Revert("capabilities")
		}
	})
	t.Check(func(o object[container.HostConfig]) {
		if err := duration.check(o.Now().DialTimeout, "0s", "180s"); err != nil && o.Changed("dialTimeout") {
			o.Refusef("dialTimeout", "%v", err)
		}
		checkHostNames(o, "host", "*", o.Now().Host)
	})
}

// checkHostNames warns of the characters that would make a wildcard, a scheme or a path.
func checkHostNames[T any](o object[T], field, forbidden string, names ...string) {
	for _, name := range names {
		if i := strings.IndexAny(name, forbidden); i >= 0 && o.Changed(field) {
			o.Warnf(field, "%q has a %q, which GKE does not support here", name, name[i])
		}
	}
}

// String leaves out the values, which may be credentials. They are the only secret that fmt would print: the others are pointers.
func (h RegistryHeader) String() string { return *orEmpty(h.Key) + ": " + schema.Hidden }
