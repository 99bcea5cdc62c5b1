package nodepool

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestBases(t *testing.T) { plantest.CheckBases(t, bases) }

func TestObserve(t *testing.T) {
	suite.RunObservations(t, Observe, []plantest.Observation{
		{Name: "aliases", Like: `version: '1.33', initialNodeCount: 9, config: {diskSizeGb: 5, imageType: cos_containerd}`,
			Want: `version: '1.33', initialNodeCount: 9, config: {diskSizeGb: 100, imageType: cos_containerd}`},
		{Name: "another version", Like: `version: '1.34'`, Want: `version: 1.33.5-gke.1200000`},
		{Name: "entries", Current: `config: {labels: {a: '1', b: '2', c: '3'}}`, Like: `config: {labels: {a: x, b: null, d: x, e: null}}`, Want: `config: {labels: {a: '1', b: '2', e: null}}`},
		{Name: "a size that no GET shows", Like: `nodeCount: 3, version: '1.33'`, Want: `version: '1.33'`},
	})
	b := Builder{CurrentNodeCount: new(int64(5)), KeepNewerVersion: true}
	if diff := cmp.Diff(suite.Spec(`nodeCount: 5, version: '1.32'`), plantest.Must(b.Observe(suite.Current(""), suite.Spec(`nodeCount: 3, version: '1.32'`)))); diff != "" {
		t.Error(diff)
	}
}

func TestValidate(t *testing.T) {
	suite.RunValidations(t, (*Spec).Validate, map[string]string{
		`nodeCount: -1`: "nodeCount",
		`nodeCount: 1, autoscaling: {enabled: true}`:                     "nodeCount",
		`autoscaling: {enabled: true, minNodeCount: 3, maxNodeCount: 1}`: "autoscaling.minNodeCount",
		`config: {taints: [{key: a, effect: NO_SCHEDULE}, {key: b}]}`:    "config.taints[1]",
		// Each of these suits some state.
		`autoscaling: {minNodeCount: 3}, version: null, config: {machineType: e2-small}`: "",
		`upgradeSettings: {maxSurge: 0}`:                                                 "",
	})
}

func TestUnknown(t *testing.T) {
	current := suite.Current(`config: {labels: {a.io/b: '1', c: '2', d: '3'}}`)
	b := Builder{Prune: []string{"config.labels"}, Unknown: []string{"config.labels[a.io/b]", "config.labels.c", "nodeCount", "version"}}
	changes := plantest.Must(b.Build(current, suite.Spec(`nodeCount: -1, version: '1.1', config: {labels: {c: placeholder, tier: front}}`))).Changes()
	if len(changes) != 1 || changes[0].Path != "config.labels[d]" {
		t.Fatalf("got %v", changes)
	}
	want := gcpupdate.Steps{{Field: "config"}, {Field: "labels"}, {Kind: gcpupdate.KeyStep, Key: "d"}}
	if diff := cmp.Diff(want, new(Spec).Locate(changes[0].Path)); diff != "" {
		t.Error(diff)
	}
	if _, err := b.Build(current, suite.Spec(`config: {serviceAccount: x@y}`)); !errors.Is(err, gcpupdate.ErrImmutable) {
		t.Errorf("got %v", err)
	}
}
