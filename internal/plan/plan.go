package plan

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/record"
	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// ErrUnbuilt is the error for a plan that no Build returned.
var ErrUnbuilt = Invalid("", "the plan does not come from Build")

// A Plan never changes once it is built. The zero value is empty.
type Plan struct {
	Kind string
	Name link.Name
	// Lock is the fingerprint or etag of the state that the plan was built on.
	Lock    string
	Creates bool
	// Deletes is set if the last step deletes the resource.
	Deletes *Target
	Result  *engine.Result
	Steps   []Step
	// Costly, if set, finds the warnings that take a walk of the whole resource.
	Costly func() []gcpupdate.Warning
	// Extra holds the changes that the resource's struct cannot show.
	Extra []gcpupdate.Change

	// Retires says that the plan is to give way to one that deletes the resource, since it undoes its create.
	Retires bool
	// KeepsRecord says that the Builder has a Record.
	KeepsRecord bool
	// Unknown are the paths of the Spec whose values are not known yet. With any, the plan is a preview, and has no bodies.
	Unknown []string

	// known is the Spec without those values.
	known     any
	lockField string
	id        uint64
	// record is the Builder's, if a plan has written it.
	record *record.Contents
}

// A Step is a request whose body is made on demand.
type Step struct {
	Call       gcpupdate.Call
	Fields     []string
	Disruption gcpupdate.Disruption
	// Leaves is the value of its one field after it, where a later step changes that again.
	Leaves any
	// Advice, if set, says what to do if the server will not take the step.
	Advice string
	// Body takes the fingerprint or etag to send, or "" for none.
	Body func(w *engine.Writer, lock string) any
}

// Built reports whether the plan comes from a Build.
func (p *Plan) Built() bool { return p != nil && p.Result != nil }

// Outline returns a step's request without its body.
func (p *Plan) Outline(i int) gcpupdate.Request {
	s := p.Steps[i]
	return gcpupdate.Request{Call: s.Call, Fields: slices.Clone(s.Fields), Disruption: s.Disruption}
}

// Path returns the resource's name, or "" for a plan that no Build returned.
func (p *Plan) Path() string {
	if !p.Built() {
		return ""
	}
	return p.Name.String()
}

// body makes the body of a step for a caller who sends it.
func (p *Plan) body(i int, w *engine.Writer) any {
	if i > 0 {
		return p.Steps[i].Body(w, "") // The first request spends the lock.
	}
	return p.Steps[i].Body(w, p.Lock)
}

// Request returns a step's request, with a body of its own.
func (p *Plan) Request(i int) gcpupdate.Request {
	r := p.Outline(i)
	if p.Unknown == nil {
		r.Body = p.body(i, p.Result.Writer())
	}
	return r
}

// Bodies returns the wire bytes of all requests.
func (p *Plan) Bodies() (bodies [][]byte, err error) {
	if err := p.CheckKnown(); err != nil {
		return nil, err
	}
	for i := range p.Steps {
		if p.Steps[i].Call == gcpupdate.Delete {
			bodies = append(bodies, nil)
			continue
		}
		body, err := p.Result.Encode(func(w *engine.Writer) any { return p.body(i, w) })
		if err != nil {
			return nil, err
		}
		bodies = append(bodies, body)
	}
	return bodies, nil
}

// Requests returns all requests.
func (p *Plan) Requests() (requests []gcpupdate.Request) {
	for i := range p.Steps {
		requests = append(requests, p.Request(i))
	}
	return requests
}

// Fields returns the top-level fields that changed, apart from some.
func (p *Plan) Fields(except ...string) (names []string) {
	for _, path := range p.Result.Paths() {
		if name, _, _ := strings.Cut(path, "."); !slices.Contains(except, name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// AddWrite adds the insert or the merge patch of a whole resource, without the fields that have methods of their own.
func AddWrite[R any](p *Plan, except ...string) {
	lockField := wire.Of(reflect.TypeFor[R]()).Field(p.lockField) // nil for a resource without a lock
	if lockField != nil && p.Lock == "" && !p.Creates {
		p.Result.Failf(gcpupdate.ErrInvalid, p.lockField,
			"the current state has none, so the request could overwrite another writer: pass the whole response to a GET, not an export")
	}
	step := Step{Call: gcpupdate.Patch, Fields: p.Fields(except...)}
	step.Body = func(w *engine.Writer, lock string) any {
		var body *R
		if p.Creates {
			body = engine.Whole[R](w)
		} else {
			body = engine.Patch[R](w)
		}
		v := reflect.ValueOf(body).Elem()
		s := wire.Of(v.Type())
		for _, name := range except {
			s.Unset(v, s.Field(name))
		}
		if lockField != nil {
			// A later patch is refused with an outdated lock, but with none it could overwrite another writer.
			v.Field(lockField.Index).SetString(cmp.Or(lock, p.Lock))
		}
		return body
	}
	if p.Creates {
		step.Call = gcpupdate.Insert
	}
	if p.Creates || step.Fields != nil {
		p.Steps = append(p.Steps, step)
	}
}

// Changes returns the differences between the current and the predicted resource.
func (p *Plan) Changes() (changes []gcpupdate.Change) {
	if p.Result != nil {
		changes = p.Result.Changes()
	}
	return append(changes, wire.Clone(p.Extra)...)
}

// Warnings returns the likely mistakes.
func (p *Plan) Warnings() []gcpupdate.Warning {
	if p.Result == nil {
		return nil
	}
	if p.Costly == nil {
		return slices.Clone(p.Result.Warnings)
	}
	return slices.Concat(p.Result.Warnings, p.Costly())
}

// Mask returns the mask of the fields that change.
func (p *Plan) Mask() *fieldmaskpb.FieldMask {
	mask := new(fieldmaskpb.FieldMask)
	if p.Result != nil {
		for _, path := range p.Result.Paths() {
			mask.Paths = append(mask.Paths, text.Snake(path))
		}
	}
	slices.Sort(mask.Paths)
	return mask
}

// A Document is the JSON form of a plan.
type Document struct {
	Kind     string              `json:"kind"`
	Name     string              `json:"name"`
	ID       string              `json:"id"`
	Requests []request           `json:"requests"`
	Changes  []gcpupdate.Change  `json:"changes"`
	Warnings []gcpupdate.Warning `json:"warnings"`
	Unknown  []string            `json:"unknown,omitempty"`
}

type request struct {
	gcpupdate.Request
	Body json.RawMessage `json:"body"`
}

// Document returns the plan as it is marshalled, with secrets hidden.
func (p *Plan) Document() (Document, error) {
	doc := Document{p.Kind, p.Name.String(), p.ID(), []request{}, append([]gcpupdate.Change{}, p.Changes()...), append([]gcpupdate.Warning{}, p.Warnings()...), p.Unknown}
	for i := range p.Steps {
		r := p.Shown(i)
		body, err := json.Marshal(r.Body)
		if err != nil {
			return doc, err
		}
		doc.Requests = append(doc.Requests, request{r, body})
	}
	return doc, nil
}

// MarshalJSON writes the plan's Document.
func (p *Plan) MarshalJSON() ([]byte, error) {
	doc, err := p.Document()
	if err != nil {
		return nil, err
	}
	return json.Marshal(doc)
}

// ErrNotStorable is the error for decoding a plan, which would otherwise come back as one with no changes.
var ErrNotStorable = Invalid("", "a plan's JSON is for review and cannot be read back: store the Spec, and plan again")
