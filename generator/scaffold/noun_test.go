package scaffold

import (
	"testing"

	"github.com/tfloom/tfloom/generator/internal/discovery"
)

func TestResourceName(t *testing.T) {
	for _, c := range []struct{ segment, schema, want string }{
		{"shelves", "", "Shelf"}, {"shelves", "Shelf", "Shelf"}, {"book-shelves", "Item", "BookShelf"},
		{"drives", "", "Drive"}, {"valves", "", "Valve"}, {"people", "", "Person"}, {"aliases", "", "Alias"},
		{"statuses", "", "Status"}, {"anywhereCaches", "", "AnywhereCache"}, {"metadata", "", "Metadata"},
		{"policies", "", "Policy"}, {"series", "", "Series"}, {"things", "Things", "Thing"},
		{"bases", "Basis", "Basis"}, {"bases", "Base", "Base"}, {"niches", "ShopV1Niche", "Niche"},
		{"sslCerts", "SSLCert", "SSLCert"}, {"{}", "Thing", "Thing"}, {"configmaps", "io.core.v1.ConfigMap", "ConfigMap"},
	} {
		if got := resourceName(c.segment, c.schema); got != c.want {
			t.Errorf("/%s with the schema %q gives %s, want %s", c.segment, c.schema, got, c.want)
		}
	}
}

func TestSecretsAreToldByName(t *testing.T) {
	text := &discovery.Schema{Type: discovery.String}
	list := &discovery.Schema{Type: discovery.Array, Items: text}
	for _, c := range []struct {
		key    string
		schema *discovery.Schema
		want   bool
	}{
		{"token", text, true}, {"secretAccessKey", text, true}, {"passphrase", text, true}, {"apiKeys", list, true},
		{"authorization_header", text, true}, {"X-Auth-Token", text, true}, {"passwordHash", text, true}, {"dsn", text, true},
		{"seed", &discovery.Schema{Type: discovery.String, Description: "It is shown only once."}, true},
		{"title", &discovery.Schema{Type: discovery.String, Description: "This is case sensitive."}, false},
		{"secret_name", text, false}, {"public_key", text, false}, {"data", text, false},
		{"key", text, false}, {"tokenUrl", text, false}, {"maxTokens", &discovery.Schema{Type: discovery.Integer}, false},
	} {
		if got := isSecret(c.key, c.schema, "Hook"); got != c.want {
			t.Errorf("%s: got %t", c.key, got)
		}
	}
}
