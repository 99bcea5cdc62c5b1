package gcpupdate_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

func TestNoPartOfASpecLogsASecret(t *testing.T) {
	const secret = "hunter2"
	service := plantest.Must(backendservice.ParseSpec([]byte(
		`{iap: {oauth2ClientId: shown, oauth2ClientSecret: hunter2}, securitySettings: {awsV4Authentication: {accessKeyId: shown, accessKey: hunter2}}}`)))
	pool := plantest.Must(nodepool.ParseSpec([]byte(
		`config: {containerdConfig: {registryHosts: [{server: a, hosts: [{host: b, header: [{key: shown, value: [hunter2]}]}]}]}}`)))
	registry := pool.Config.ContainerdConfig.RegistryHosts[0]
	for _, part := range []any{
		service, service.Iap, *service.Iap, service.SecuritySettings, service.SecuritySettings.AwsV4Authentication,
		pool, pool.Config, pool.Config.ContainerdConfig, registry, registry.Hosts[0], registry.Hosts[0].Header[0],
	} {
		var asJSON, asText strings.Builder
		slog.New(slog.NewJSONHandler(&asJSON, nil)).Info("", "spec", part)
		slog.New(slog.NewTextHandler(&asText, nil)).Info("", "spec", part)
		for _, logged := range []string{asJSON.String(), asText.String()} {
			if strings.Contains(logged, secret) || !strings.Contains(logged, "shown") {
				t.Errorf("%T is logged as %s", part, logged)
			}
		}
		if printed := fmt.Sprintf("%v %+[1]v", part); strings.Contains(printed, secret) {
			t.Errorf("%T is printed as %s", part, printed)
		}
	}
	if *service.Iap.Oauth2ClientSecret != secret || registry.Hosts[0].Header[0].Value[0] != secret {
		t.Error("logging took a secret out of the Spec")
	}
}
