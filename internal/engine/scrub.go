package engine

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Scrub returns a message without the secrets, also where it holds them as JSON, or as JSON within JSON.
func Scrub(message string, secrets []string) string {
	for _, secret := range secrets {
		for i := 0; i < 3 && strings.TrimSpace(secret) != ""; i++ {
			plain := strconv.Quote(secret)
			forHTML, _ := json.Marshal(secret) // A string cannot fail to encode.
			message = strings.NewReplacer(secret, schema.Hidden, plain[1:len(plain)-1], schema.Hidden).Replace(message)
			secret = string(forHTML[1 : len(forHTML)-1])
		}
	}
	return message
}
