package engine

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The resources' own tests cover the merge. These cover a client that is newer than the Spec.

type fleet struct {
	Ships                       []*ship `json:"ships,omitempty"`
	ForceSendFields, NullFields []string
}

type ship struct {
	// Radar and Tags are newer than the Spec, and have moved the other fields.
	Radar                       *radar            `json:"radar,omitempty"`
	Tags                        map[string]string `json:"tags,omitempty"`
	Name                        string            `json:"name,omitempty"`
	Crew                        int64             `json:"crew,omitempty"`
	Masts                       []*mast           `json:"masts,omitempty"`
	ForceSendFields, NullFields []string
}

type radar struct {
	Bands []string `json:"bands,omitempty"`
}

type mast struct {
	Name                        string `json:"name,omitempty"`
	Height                      int64  `json:"height,omitempty"`
	Wood                        string `json:"wood,omitempty"` // newer than the Spec
	ForceSendFields, NullFields []string
}

type fleetSpec struct {
	Ships []shipSpec `json:"ships"`
	Clear []string   `json:"clear" api:"-"`
}

type shipSpec struct {
	Crew   *int64     `json:"crew"`
	Name   *string    `json:"name"`
	Masts  []mastSpec `json:"masts"`
	Remove bool       `json:"remove" api:"-"`
	Clear  []string   `json:"clear" api:"-"`
}

type mastSpec struct {
	Name   *string  `json:"name"`
	Height *int64   `json:"height"`
	Clear  []string `json:"clear" api:"-"`
}

func fleetSchema(more ...Table) *Schema {
	tables := []Table{Rules[fleet, fleet]{Top: true}, Rules[fleet, ship]{Key: []string{"name"}}, Rules[fleet, mast]{Key: []string{"name"}}}
	return NewSchema[fleet, fleetSpec](false, append(tables, more...)...)
}

func decodeInto[T any](t *testing.T, doc string) *T {
	v := new(T)
	if err := json.Unmarshal([]byte(doc), v); err != nil {
		t.Fatal(err)
	}
	return v
}

func TestNewerFieldsSurvive(t *testing.T) {
	const a = `{"radar":{"bands":["x"]},"tags":{"k":"v"},"name":"a","crew":1,"masts":[{"name":"m","height":1,"wood":"oak"}]}`
	const current = `{"ships":[` + a + `,{"name":"b","crew":2}]}`
	for _, test := range []struct{ name, spec, last, want string }{
		{"in an item that is re-sent", `{"ships":[{"name":"b","crew":3}]}`, `{}`, `[` + a + `,{"name":"b","crew":3}]`},
		{"in an item that changes", `{"ships":[{"name":"a","crew":5},{"name":"b","remove":true}]}`, `{}`, `[` + strings.Replace(a, `"crew":1`, `"crew":5`, 1) + `]`},
		{"in a list that is replaced", `{"ships":[{"name":"a","masts":[{"name":"m","height":9}]},{"name":"b","remove":true}]}`, `{}`,
			`[` + strings.Replace(a, `"height":1`, `"height":9`, 1) + `]`},
		{"and keep LastApplied from owning the item", `{}`, `{"ships":[{"name":"a","crew":1},{"name":"b","crew":2}]}`, `[` + strings.Replace(a, `"crew":1,`, ``, 1) + `]`},
	} {
		t.Run(test.name, func(t *testing.T) {
			state := decodeInto[fleet](t, current)
			r := fleetSchema().Merge(Input{Current: state, Desired: decodeInto[fleetSpec](t, test.spec), LastApplied: decodeInto[fleetSpec](t, test.last)})
			state.Ships[0].Radar.Bands[0], state.Ships[0].Tags["k"] = "shared", "shared"
			sent, err := json.Marshal(Patch[fleet](r.Writer()).Ships)
			got := strings.ReplaceAll(string(sent), `,"ForceSendFields":[],"NullFields":null`, "")
			if diff := cmp.Diff(test.want, got); diff != "" || err != nil || r.Err() != nil {
				t.Errorf("%v %v (-want +got):\n%s", err, r.Err(), diff)
			}
		})
	}
}

func TestVerify(t *testing.T) {
	err := fleetSchema(Rules[fleet, mast]{Sets: []string{"heigth"}}, Rules[fleet, radar]{}).Verify()
	for _, want := range []string{`no field "heigth"; did you mean "height"?`, "radar has rules but is no part", "ship.radar is unclassified", "mast.wood is unclassified"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to say %q", err, want)
		}
	}
}
