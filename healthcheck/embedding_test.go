package healthcheck

import (
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestBases(t *testing.T) { plantest.CheckBases(t, bases) }

func TestValidate(t *testing.T) {
	suite.RunValidations(t, (*Spec).Validate, map[string]string{
		`timeoutSec: 9, checkIntervalSec: 5`:      "timeoutSec",
		`sourceRegions: [us-east1]`:               "sourceRegions",
		`httpHealthCheck: {}, tcpHealthCheck: {}`: "tcpHealthCheck",
		// Each of these suits some state.
		`timeoutSec: 9`: "", `type: GRPC`: "", `grpcHealthCheck: {}`: "",
	})
}
