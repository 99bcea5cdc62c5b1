package gcptest

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestBatch(t *testing.T) {
	part := func(id, request, body string) string {
		return "--b\nContent-Type: application/http\nContent-ID: <" + id + ">\n\n" + request + " HTTP/1.1\nAccept: */*\n\n" + body + "\n"
	}
	patch := part("a+1", "PATCH /compute/v1/"+service, `{"fingerprint": "old"}`)
	for _, test := range []struct {
		body           string
		status, served int
		want           []string
	}{
		{patch + part("a+2", "DELETE /compute/v1/"+urlMap, "") + "--b--", http.StatusOK, 2,
			[]string{"<response-a+1>", "HTTP/1.1 412", "<response-a+2>", "HTTP/1.1 200"}},
		{patch + part("a+2", "nonsense", "") + "--b--", http.StatusBadRequest, 0, nil},
	} {
		s, reply := seeded(t), httptest.NewRecorder()
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, batchPath, strings.NewReader(test.body))
		request.Header.Set("Content-Type", "multipart/mixed; boundary=b")
		s.serve(reply, request)
		got := regexp.MustCompile(`<response-.*>|HTTP/1.1 \d+`).FindAllString(reply.Body.String(), -1)
		if diff := cmp.Diff([]any{test.status, test.served, test.want}, []any{reply.Code, len(s.Requests()), got}); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}
