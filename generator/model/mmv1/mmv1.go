// Package mmv1 holds what Magic Modules' definitions take for granted about Google Cloud and do not
// say in YAML. The rest of the model names no vendor or product. The runtime's part is package gcp.
package mmv1

import (
	"regexp"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/gcp"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// IsGoogles reports whether a product belongs to Google's provider.
func IsGoogles(p *api.Product) bool { return p.Provider == api.DefaultProvider }

// IsLocation reports whether a placeholder needs no field, and falls back on the provider's setting of
// the same name. That is a rule of the dialect, so it holds for any provider.
func IsLocation(name string) bool { return gcp.IsLocation(name) }

// IsAnyLocation also counts the name that stands for either a region or a zone.
func IsAnyLocation(name string) bool { return IsLocation(name) || name == "location" }

// Project is the attribute that a resource gets by having it in its address. Short import ids leave it
// out first.
const Project = "project"

// olderAPI matches an address with the API's name before its version, as in /compute/v1/.
var olderAPI = regexp.MustCompile(`\.googleapis\.com/[A-Za-z]+/`)

// TakesProtoJSON reports whether an API reads protobuf's JSON. Google's do, but for the older ones,
// whose PATCH is a merge patch.
func TakesProtoJSON(p *api.Product, baseURL string) bool {
	return IsGoogles(p) && !olderAPI.MatchString(baseURL)
}

// Collection gives the template of the global, regional or zonal collection that a resource is in.
func Collection(r *api.Resource) string {
	path, _, _ := strings.Cut(r.BaseURL, "?")
	place := "global"
	if strings.Contains(path, "{{region}}") {
		place = "regions/{{region}}"
	} else if strings.Contains(path, "{{zone}}") {
		place = "zones/{{zone}}"
	}
	return "projects/{{project}}/" + place + "/" + mapping.LastSegment(path)
}
