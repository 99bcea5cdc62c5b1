package nodepool

import (
	"slices"
	"strings"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
)

func containerdRules() []engine.Table {
	type registryAccess = container.PrivateRegistryAccessConfig
	return []engine.Table{
		rules[container.ContainerdConfig]{Check: func(o object[container.ContainerdConfig]) {
			checkLength(o, "registryHosts", len(o.Now().RegistryHosts), 25)
		}},
		rules[registryAccess]{
			Forbid: whileEnabled("privateRegistryAccessConfig", func(a *registryAccess) bool { return a.Enabled }, "certificateAuthorityDomainConfig"),
		},
		rules[container.CertificateAuthorityDomainConfig]{Sets: []string{"fqdns"}, Check: func(o object[container.CertificateAuthorityDomainConfig]) {
			checkHostNames(o, "fqdns", "*/", o.Now().Fqdns...)
		}},
		rules[container.RegistryHostConfig]{Key: []string{"server"}, Check: func(o object[container.RegistryHostConfig]) {
			checkLength(o, "hosts", len(o.Now().Hosts), 10)
			checkHostNames(o, "server", "*/", o.Now().Server)
		}},
		withDefaults(rules[container.HostConfig]{Key: []string{"host"}, Sets: []string{"capabilities"}, Check: checkHost}, values{"dialTimeout": "30s"}),
		rules[container.RegistryHeader]{Key: []string{"key"}, Secrets: []string{"value"}},
	}
}

func checkHost(o object[container.HostConfig]) {
	duration.check(o, "dialTimeout", o.Now().DialTimeout, "0s", "180s")
	checkHostNames(o, "host", "*", o.Now().Host)
	// A host without capabilities has them all.
	all := []string{"HOST_CAPABILITY_PULL", "HOST_CAPABILITY_PUSH", "HOST_CAPABILITY_RESOLVE"}
	if !o.IsNew() && len(o.Was().Capabilities) == 0 && slices.Equal(slices.Sorted(slices.Values(o.Now().Capabilities)), all) {
		o.Revert("capabilities")
	}
}

func checkLength(o checker, field string, length, most int) {
	if length > most && o.Changed(field) {
		o.Errorf(field, "has %d items, and GKE takes at most %d", length, most)
	}
}

// checkHostNames warns of the characters that would make a wildcard, a scheme or a path.
func checkHostNames[T any](o object[T], field, forbidden string, names ...string) {
	for _, name := range names {
		if i := strings.IndexAny(name, forbidden); i >= 0 && o.Changed(field) {
			o.Warnf(field, "%q has a %q, which GKE does not support here", name, name[i])
		}
	}
}
