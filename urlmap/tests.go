package urlmap

import (
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/route"
)

// runTests runs the map's own tests against the merged map, as the server will.
func runTests(r *engine.Result) {
	before, after := engine.States[urlMap](r)
	if len(after.Tests) == 0 {
		return
	}
	was, now := route.New(before), route.New(after)
	for _, test := range after.Tests {
		failure, certain := now.Test(r.Base, test)
		if failure == "" {
			continue
		}
		if engine.Origin(r, test) == test {
			// The server passed this test on the current map. If we do not, it knows better.
			if earlier, _ := was.Test(r.Base, test); earlier == failure {
				continue
			} else if earlier != "" {
				certain = false
			}
		}
		if at := r.Item("tests", route.TestLabel(test)); certain {
			at.Refusef("", "would fail, so the server would refuse the change: %s; update or remove the test along with the change, "+
				`or set Builder.Overrule to "tests" if the load balancer is internal and runs none`, failure)
		} else {
			at.Warnf("", "may fail: %s", failure)
		}
	}
}
