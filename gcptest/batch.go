package gcptest

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/textproto"
	"strings"
)

// batchPath takes several requests to Compute Engine in one. gcloud uses it to act on several resources.
const batchPath = "/batch/compute/v1"

// serveBatch serves each part as if it had come alone.
func (s *Server) serveBatch(w http.ResponseWriter, r *http.Request) {
	requests, ids, err := readBatch(r)
	if err != nil {
		respond(w, target{}, nil, invalid(target{}, "Invalid batch: %v", err))
		return
	}
	var body bytes.Buffer // Writes to it cannot fail.
	replies := multipart.NewWriter(&body)
	for i, request := range requests {
		reply := httptest.NewRecorder()
		s.serveOne(reply, request)
		part, _ := replies.CreatePart(textproto.MIMEHeader{
			"Content-Type": {"application/http"}, "Content-ID": {"<response-" + strings.Trim(ids[i], "<>") + ">"},
		})
		_ = reply.Result().Write(part)
	}
	_ = replies.Close()
	w.Header().Set("Content-Type", "multipart/mixed; boundary="+replies.Boundary())
	_, _ = body.WriteTo(w) // A client that has gone needs no reply.
}

// readBatch reads all the parts first, so that none of a broken batch takes effect.
func readBatch(r *http.Request) (requests []*http.Request, ids []string, err error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, nil, err
	}
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return requests, ids, nil
		}
		if err != nil {
			return nil, nil, err
		}
		content := bufio.NewReader(part)
		request, err := http.ReadRequest(content)
		if err != nil {
			return nil, nil, err
		}
		// The body runs to the end of the part, with or without a Content-Length.
		body, err := io.ReadAll(content)
		if err != nil {
			return nil, nil, err
		}
		request.Body = io.NopCloser(bytes.NewReader(bytes.TrimSpace(body)))
		requests, ids = append(requests, request.WithContext(r.Context())), append(ids, part.Header.Get("Content-ID"))
	}
}
