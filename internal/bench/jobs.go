package main

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"google.golang.org/api/compute/v1"
	"google.golang.org/api/container/v1"
	"google.golang.org/api/option"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

type reconciler[S any] interface {
	Reconcile(context.Context, string, *S) (gcpupdate.Result, error)
}

type builder[R, S, P any] interface {
	Build(*R, *S) (P, error)
	BuildJSON([]byte, *S) (P, error)
	BuildCreate(string, *S) (P, error)
}

type owned interface {
	Record() *gcpupdate.Record
	Undo() *gcpupdate.Record
}

// jobs returns, by name, functions that prepare a piece of work and return it.
func (in input) jobs() map[string]func() func() {
	switch in.resource {
	case "backendservice":
		return jobsOf(in, backendservice.ParseSpec, func(r *gcpupdate.Record) builder[compute.BackendService, backendservice.Spec, *backendservice.Plan] {
			return backendservice.Builder{Record: r}
		}, backendservice.NewClient)
	case "healthcheck":
		return jobsOf(in, healthcheck.ParseSpec, func(r *gcpupdate.Record) builder[compute.HealthCheck, healthcheck.Spec, *healthcheck.Plan] {
			return healthcheck.Builder{Record: r}
		}, healthcheck.NewClient)
	case "nodepool":
		return jobsOf(in, nodepool.ParseSpec, func(r *gcpupdate.Record) builder[container.NodePool, nodepool.Spec, *nodepool.Plan] {
			return nodepool.Builder{Record: r}
		}, nodepool.NewClient)
	}
	jobs := jobsOf(in, urlmap.ParseSpec, func(r *gcpupdate.Record) builder[compute.UrlMap, urlmap.Spec, *urlmap.Plan] {
		return urlmap.Builder{Record: r}
	}, urlmap.NewClient)
	jobs["NewRouter"] = func() func() {
		m := decoded[compute.UrlMap](in.state(none), fieldmask.Unmarshal)
		return func() { must(urlmap.NewRouter(m)) }
	}
	jobs["Resolve"] = func() func() {
		router := must(urlmap.NewRouter(decoded[compute.UrlMap](in.state(none), fieldmask.Unmarshal)))
		req := httptest.NewRequestWithContext(context.Background(), http.MethodGet, "http://team-0.example.com/api/service-4/users?page=2", nil)
		return func() { must(router.Resolve(req)) }
	}
	return jobs
}

func decoded[R any](doc object, decode func([]byte, any) error) *R {
	r := new(R)
	return must(r, decode(encode(doc), r))
}

func jobsOf[R, S any, P gcpupdate.Plan, C reconciler[S]](in input, parse func([]byte) (*S, error),
	keeping func(*gcpupdate.Record) builder[R, S, P], dial func(context.Context, ...option.ClientOption) (C, error),
) map[string]func() func() {
	build, buildJSON := keeping(nil).Build, keeping(nil).BuildJSON
	one := func(i int) bool { return i == in.items/2 }
	peer := func(edited func(int) bool, compare func(a, b *R)) func() func() {
		return func() func() {
			current, desired := decoded[R](in.state(none), json.Unmarshal), decoded[R](in.state(edited), json.Unmarshal)
			return func() { compare(current, desired) }
		}
	}
	mergePatch := func(a, b *R) { must(jsonpatch.CreateMergePatch(encode(a), encode(b))) }
	planned := func(edited func(int) bool, respell func(object) []byte, use func(P)) func() func() {
		return func() func() {
			current, spec := decoded[R](in.state(none), fieldmask.Unmarshal), must(parse(respell(in.state(edited))))
			return func() { use(must(build(current, spec))) }
		}
	}
	asIs := func(spec object) []byte { return encode(spec) }
	reversed := func(spec object) []byte { in.reverse(spec); return encode(spec) }
	relative := func(spec object) []byte {
		return []byte(strings.ReplaceAll(string(encode(spec)), root, "projects/demo/"))
	}
	floating := func(spec object) []byte { return priorities.ReplaceAll(encode(spec), nil) }
	empty := func(p P) { require(p.Empty(), "the plan is not empty") }
	encoded := func(p P) { require(len(must(p.Bodies())) > 0, "the plan is empty") }
	encodedByGoogle := func(p P) {
		for _, r := range p.Requests() {
			encode(r.Body)
		}
	}
	// The owner has created the resource, so its Record has all of it.
	recorded := func(edited func(int) bool, asText bool, use func(P)) func() func() {
		return func() func() {
			first := must(keeping(new(gcpupdate.Record)).BuildCreate(in.path, must(parse(encode(in.state(none))))))
			record := any(first).(owned).Record()
			current, spec, text := decoded[R](in.state(none), fieldmask.Unmarshal), must(parse(encode(in.state(edited)))), must(record.MarshalText())
			return func() {
				if asText {
					must(0, record.UnmarshalText(text))
				}
				use(must(keeping(record).Build(current, spec)))
			}
		}
	}
	reading := func(respell func(object) []byte, read func([]byte)) func() func() {
		return func() func() {
			data := respell(in.state(none))
			return func() { read(data) }
		}
	}
	fromBytes := func(edited func(int) bool, use func(P)) func() func() {
		return func() func() {
			response, spec := encode(in.state(none)), must(parse(encode(in.state(edited))))
			return func() { use(must(buildJSON(response, spec))) }
		}
	}
	// Google's encoder is fastest on a struct that forces no zero.
	writing := func(marshal func(any) ([]byte, error)) func() func() {
		return func() func() {
			plain := decoded[R](in.state(none), json.Unmarshal)
			return func() { must(marshal(plain)) }
		}
	}
	return map[string]func() func(){
		"peer":           peer(none, mergePatch),
		"peer, changed":  peer(one, mergePatch),
		"json.Marshal":   writing(json.Marshal),
		"json.Unmarshal": reading(asIs, func(data []byte) { must(0, json.Unmarshal(data, new(R))) }),

		"no change":      planned(none, asIs, empty),
		"first":          planned(none, func(object) []byte { return []byte(`{}`) }, empty),
		"reversed":       planned(none, reversed, empty),
		"relative links": planned(none, relative, empty),
		"no priorities":  planned(none, floating, empty),
		"one change":     planned(one, asIs, encoded),
		"all changed":    planned(all, asIs, encoded),

		"one change, Google's encoder": planned(one, asIs, encodedByGoogle),
		"no change from bytes":         fromBytes(none, empty),
		"one change from bytes":        fromBytes(one, encoded),

		"no change with a Record":   recorded(none, false, empty),
		"no change, Record as text": recorded(none, true, empty),
		"one change with a Record":  recorded(one, false, func(p P) { encoded(p); must(any(p).(owned).Record().MarshalText()) }),
		"Undo": func() func() {
			p := must(build(decoded[R](in.state(none), fieldmask.Unmarshal), must(parse(encode(in.state(one))))))
			return func() { must(any(p).(owned).Undo().MarshalText()) }
		},

		"fieldmask.Marshal":   writing(fieldmask.Marshal),
		"fieldmask.Unmarshal": reading(asIs, func(data []byte) { must(0, fieldmask.Unmarshal(data, new(R))) }),
		"ParseSpec JSON":      reading(asIs, func(data []byte) { must(parse(data)) }),
		"ParseSpec YAML":      reading(toYAML, func(data []byte) { must(parse(data)) }),
		"String": func() func() {
			p := must(build(decoded[R](in.state(none), fieldmask.Unmarshal), must(parse(encode(in.state(one))))))
			return func() { _ = p.String() }
		},
		"Reconcile": func() func() {
			response, spec := encode(in.state(none)), must(parse(encode(in.state(none))))
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { must(w.Write(response)) }))
			client := must(dial(context.Background(), option.WithEndpoint(server.URL), option.WithoutAuthentication()))
			return func() {
				require(must(client.Reconcile(context.Background(), in.path, spec)).Done == nil, "Reconcile wrote")
			}
		},
	}
}

func require(ok bool, problem string) {
	if !ok {
		panic(problem)
	}
}
