package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestRender(t *testing.T) {
	service := resource{pkg: "p", api: "compute", root: "BackendService", keyed: []string{"Backend"}}
	for _, test := range []struct {
		name, properties string
		want, unwanted   string // in the source with its spaces folded, or in the error
	}{
		{"a comment from the rules", `"timeoutSec": {"type": "integer", "format": "int32"}`,
			`// TimeoutSec is 1 or more. It is 30 where the server chooses. TimeoutSec *int64 ~json:"timeoutSec,omitzero" api:"int32"~`, ""},
		{"a field without rules yet", `"newer": {"type": "string", "format": "int64"}`, `struct { Newer *int64 ~json:"newer,omitzero"~`, ""},
		{"a keyed item", `"backends": {"type": "array", "items": {"$ref": "Backend"}}`, `// Group identifies the item. // +required Group *string`, ""},
		{"output only in prose", `"id": {"type": "string", "description": "[Output Only] The ID."}`, "type Spec struct", "Id "},
		{"an enum", `"tier": {"type": "string", "enum": ["TIER_UNSPECIFIED", "TIER_HTTP_GOLD"]}`, `TierHTTPGold Tier = "TIER_HTTP_GOLD"`, "UNSPECIFIED"},
		{"a list with a plain key", `"backends": {"type": "array", "items": {"$ref": "Backend"}}`, `// +listType=map // +listMapKey=group Backends`, ""},
		{"an enum's values", `"tier": {"type": "string", "enum": ["GOLD", "IRON"]}`, `// Tier is GOLD, IRON or a newer value. Tier Tier`, "validation:Enum"},
		{"a float", `"share": {"type": "number"}`, `Type=number Share *float64`, ""},
		{"a shape that cannot merge", `"sizes": {"type": "array", "items": {"type": "integer"}}`, "BackendService.sizes has a shape", ""},
	} {
		var schemas map[string]*schema
		doc := `{"Backend": {"properties": {"group": {"type": "string"}}}, "BackendService": {"properties": {` + test.properties + `}}}`
		if err := json.Unmarshal([]byte(doc), &schemas); err != nil {
			t.Fatal(err)
		}
		code, _, err := render(service, schemas)
		got := strings.ReplaceAll(strings.Join(strings.Fields(string(code)), " "), "`", "~")
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, test.want) || test.unwanted != "" && strings.Contains(got, test.unwanted) {
			t.Errorf("%s: got %s\nwant %s, without %q", test.name, got, test.want, test.unwanted)
		}
	}
}
