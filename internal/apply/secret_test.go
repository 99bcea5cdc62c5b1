package apply_test

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"

	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/internal/api/script"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

const (
	secret       = "made-up-secret"
	iapSecret    = "iap: {enabled: true, oauth2ClientId: id, oauth2ClientSecret: " + secret + "}"
	headerSecret = "config: {containerdConfig: {registryHosts: [{server: s, hosts: [{host: h, header: [{key: k, value: [" + secret + "]}]}]}]}}"
)

// A witness collects all the ways in which a program may show a value.
type witness struct{ bytes.Buffer }

func (w *witness) show(values ...any) {
	for _, v := range values {
		forms := []any{v}
		if pointer := reflect.ValueOf(v); pointer.Kind() == reflect.Pointer {
			forms = append(forms, pointer.Elem().Interface())
		}
		for _, form := range forms {
			slog.New(slog.NewTextHandler(w, nil)).Info("", "v", form)
			slog.New(slog.NewJSONHandler(w, nil)).Info("", "v", form)
			for _, verb := range []string{"%v", "%+v", "%#v", "%s"} {
				fmt.Fprintf(w, verb, form)
			}
		}
	}
}

func (w *witness) showError(err error) {
	cause, _ := errors.AsType[*googleapi.Error](err)
	w.show(err, cause)
}

func (w *witness) options() gcpupdate.Options {
	return gcpupdate.Options{Progress: func(e gcpupdate.Event) { w.show(&e, &e.Request) }, Logger: slog.New(slog.NewJSONHandler(w, &slog.HandlerOptions{Level: slog.LevelDebug}))}
}

func (w *witness) check(t *testing.T, want ...string) {
	t.Helper()
	if at := strings.Index(w.String(), secret); at >= 0 {
		t.Errorf("the secret shows after %s", w.String()[max(at-300, 0):at])
	}
	for _, text := range want {
		if !strings.Contains(w.String(), text) {
			t.Errorf("%q does not show", text)
		}
	}
}

// quoting returns an operation that holds a message wherever either API has room for one.
func quoting(status, message string) script.Reply {
	return op("op", status, fmt.Sprintf(`"detail": %q, "warnings": [{"message": %[1]q}], "error": {"message": %[1]q, "errors": [{"code": "INVALID_USAGE", "message": %[1]q}]}`, message))
}

func TestNoSecretIsShown(t *testing.T) {
	const quote = "Bad value " + secret
	t.Run("of a service", func(t *testing.T) {
		showAll(t, services, iapSecret, exchanges{
			before, before, patch(script.Refusal(503, "", quote)), patch(done), before,
			before, patch(running), wait(quoting("DONE", quote)),
			before, patch(running), wait(quoting("DONE", quote)),
		})
	})
	t.Run("of a pool", func(t *testing.T) {
		showAll(t, pools, headerSecret, exchanges{
			old, old, update(script.Refusal(429, "", quote)), old, update(done), old,
			old, update(quoting("RUNNING", quote)), poll(quoting("DONE", quote)),
			old, update(running), poll(quoting("RUNNING", quote)), poll(quoting("DONE", quote)),
		})
	})
}

// showAll applies a plan that succeeds, applies it so that it fails, and starts it for another client to wait for.
func showAll[R, S any, P interface{ Requests() []gcpupdate.Request }](t *testing.T, s stage[R, S, P], doc string, exchanges exchanges) {
	synctest.Test(t, func(t *testing.T) {
		var w witness
		server, spec := script.New(t, exchanges...), plantest.Must(s.parse([]byte(doc)))
		c := s.dial(t, server, w.options())
		p := plantest.Must(c.Plan(t.Context(), s.name, spec))
		result := plantest.Must(c.Apply(t.Context(), p))
		w.show(spec, p, p.Requests(), &p.Requests()[0], &result, result.Done[0].Body)
		result, err := c.Apply(t.Context(), p)
		w.show(&result)
		w.showError(err)
		w.showError(s.dial(t, server, w.options()).Wait(t.Context(), plantest.Must(c.Start(t.Context(), p))))
		w.check(t, "Bad value (secret)", "may quote one", `"level":"DEBUG","msg":"waiting"`, `"level":"INFO","msg":"started"`)
		if !strings.Contains(server.Bodies[2], secret) {
			t.Errorf("the secret was not sent: %s", server.Bodies[2])
		}
	})
}

func TestAnOperationsPlainNameKeepsWhatIsSafe(t *testing.T) {
	var w witness
	server := script.New(t, poll(quoting("DONE", secret+" is no iap.oauth2_client_secret")), poll(quoting("DONE", "Bad header "+secret)), poll(quoting("DONE", "No such zone.")))
	_, err := services.dial(t, server, w.options()).Poll(t.Context(), services.operations+"op")
	w.showError(err)
	for range 2 {
		_, err = pools.dial(t, server, w.options()).Poll(t.Context(), pools.operations+"op")
		w.showError(err)
	}
	w.check(t, "INVALID_USAGE", "No such zone.", `"level":"WARN"`)
}

func TestALoggedBuilderHoldsNoSecret(t *testing.T) {
	var w witness
	w.show(&backendservice.Builder{LastApplied: plantest.Must(backendservice.ParseSpec([]byte(iapSecret)))}, new(nodepool.Builder),
		&nodepool.Builder{LastApplied: plantest.Must(nodepool.ParseSpec([]byte(headerSecret)))})
	w.check(t, `"oauth2ClientId":"id"`)
}
