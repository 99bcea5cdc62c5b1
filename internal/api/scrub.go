package api

import (
	"encoding/json"

	"google.golang.org/api/googleapi"
)

// A Scrubber takes secrets out of what a server wrote, which may quote the request. A nil one takes nothing.
type Scrubber func(message string) string

// Text returns a message without secrets.
func (s Scrubber) Text(message string) string {
	if s == nil || message == "" {
		return message
	}
	return s(message)
}

// Error returns an error without secrets.
func (s Scrubber) Error(e *googleapi.Error) *googleapi.Error {
	if s == nil {
		return e
	}
	clean := &googleapi.Error{Code: e.Code, Header: e.Header, Message: s.Text(e.Message)}
	for _, item := range e.Errors {
		clean.Errors = append(clean.Errors, googleapi.ErrorItem{Reason: item.Reason, Message: s.Text(item.Message)})
	}
	for _, detail := range e.Details {
		clean.Details = append(clean.Details, s.value(detail))
	}
	// Only decoding undoes all of the server's escapes, so a body that is not JSON is left out.
	var doc any
	if json.Unmarshal([]byte(e.Body), &doc) == nil {
		body, _ := json.Marshal(s.value(doc)) // What was decoded can be encoded.
		clean.Body = string(body)
	}
	return clean
}

// value returns a copy of decoded JSON with each string scrubbed.
func (s Scrubber) value(v any) any {
	switch v := v.(type) {
	case string:
		return s.Text(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = s.value(item)
		}
		return items
	case map[string]any:
		members := make(map[string]any, len(v))
		for key, member := range v {
			members[key] = s.value(member)
		}
		return members
	}
	return v
}
