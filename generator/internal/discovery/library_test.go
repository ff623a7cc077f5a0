package discovery_test

import (
	"testing"

	"github.com/tfloom/tfloom/generator/internal/discovery"
)

func TestLibraryFindsAnAPIByItsAddress(t *testing.T) {
	library := discovery.NewLibrary(t.Context(), "v0.317.0")
	for address, want := range map[string]string{
		"https://dns.googleapis.com/dns/v1beta2/":                   "dns v1beta2",
		"https://www.googleapis.com/siteVerification/v1/":           "siteVerification v1",
		"https://{{region}}-pubsublite.googleapis.com/v1/admin/":    "pubsublite v1",
		"https://secretmanager.{{location}}.rep.googleapis.com/v1/": "secretmanager v1",
		"https://monitoring.googleapis.com/":                        "monitoring v1+v3",
		"https://pubsub.googleapis.com/v99/":                        "",
		"https://unknown.googleapis.com/v1/":                        "",
		"https://pubsub.googleapis.com.example.com/v1/":             "",
	} {
		api, err := library.Find(address)
		got := ""
		if api != nil {
			got = api.Name + " " + api.Version
		}
		if err != nil || got != want {
			t.Errorf("%s gave %q and %v, want %q", address, got, err, want)
		}
	}
}
