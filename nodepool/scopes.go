package nodepool

import (
	"slices"
	"strings"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

const scopeRoot = "https://www.googleapis.com/auth/"

// scopeAliases are gcloud's short names, where they are not the end of the scope's URL.
var scopeAliases = map[string]string{
	"cloud-source-repos": "source.full_control", "cloud-source-repos-ro": "source.read_only",
	"compute-ro": "compute.readonly", "compute-rw": "compute", "logging-write": "logging.write",
	"monitoring-read": "monitoring.read", "monitoring-write": "monitoring.write",
	"service-control": "servicecontrol", "service-management": "service.management.readonly",
	"storage-full": "devstorage.full_control", "storage-ro": "devstorage.read_only", "storage-rw": "devstorage.read_write",
	"sql": "sqlservice", "sql-admin": "sqlservice.admin", "trace": "trace.append", "userinfo-email": "userinfo.email",
}

// scopeGroups are gcloud's names for several scopes.
var scopeGroups = map[string][]string{
	"default":     {"storage-ro", "logging-write", "monitoring-write", "pubsub", "service-management", "service-control", "trace"},
	"gke-default": {"storage-ro", "logging-write", "monitoring", "service-management", "service-control", "trace"},
}

// expandScope returns a scope's URL. It leaves the name of a group to checkScopes.
func expandScope(_ link.Base, s string) string {
	if strings.Contains(s, "/") || scopeGroups[s] != nil {
		return s
	}
	if alias, ok := scopeAliases[s]; ok {
		s = alias
	}
	return scopeRoot + s
}

var scope = engine.Text{Norm: expandScope, Write: func(b link.Base, s string) (string, error) { return expandScope(b, s), nil }}

// isGKEScope accepts the scopes that GKE adds for logging and monitoring.
func isGKEScope(s string) bool {
	return s == scopeRoot+"logging.write" || strings.HasPrefix(s, scopeRoot+"monitoring")
}

// checkScopes expands the groups, and only then judges whether the scopes change, which they cannot.
func checkScopes(o object[container.NodeConfig]) {
	const field = "oauthScopes"
	if !o.Changed(field) {
		return
	}
	var want []string
	for _, name := range o.Now().OauthScopes {
		members, isGroup := scopeGroups[name]
		if !isGroup {
			members = []string{name}
		}
		for _, member := range members {
			want = append(want, expandScope(o.Base(), member))
		}
	}
	grouped := !slices.Equal(want, o.Now().OauthScopes)
	slices.Sort(want)
	want = slices.Compact(want)
	have := slices.DeleteFunc(slices.Sorted(slices.Values(o.Was().OauthScopes)), func(s string) bool {
		return isGKEScope(s) && !slices.Contains(want, s)
	})
	switch {
	case o.Creating():
		if grouped {
			o.Put(field, want, "a short name stands for several scopes")
		}
	case slices.Equal(want, have):
		o.Revert(field)
	default:
		o.Failf(gcpupdate.ErrImmutable, field, "cannot change once the resource exists: keep it as it is, or create a new resource")
	}
}
