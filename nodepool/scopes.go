package nodepool

import (
	"cmp"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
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

// scopeURL returns the URL of one scope.
func scopeURL(_ link.Base, s string) string {
	if strings.Contains(s, "/") {
		return s
	}
	return scopeRoot + cmp.Or(scopeAliases[s], s)
}

var scope = schema.Text{
	Norm:   scopeURL,
	Write:  func(b link.Base, s string) (string, error) { return scopeURL(b, s), nil },
	Expand: func(s string) []string { return scopeGroups[s] },
}

// isGKEScope accepts the scopes that GKE adds for logging and monitoring.
func isGKEScope(s string) bool {
	return s == scopeRoot+"logging.write" || strings.HasPrefix(s, scopeRoot+"monitoring")
}
