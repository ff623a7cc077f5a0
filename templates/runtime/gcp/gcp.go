// Package gcp holds the conventions of Google Cloud that Magic Modules' definitions rely on: projects,
// regions and zones, links, and operations. It has no SDK and no credentials, so the converter shares
// it. A downstream gets it only if it uses it.
package gcp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// NewSettings returns the settings of a Google provider with an empty configuration.
func NewSettings() *mapping.Settings {
	return &mapping.Settings{
		Values:            map[string]string{},
		Conventions:       conventions{},
		Attribution:       map[string]string{"goog-terraform-provisioned": "true"},
		SystemLabelPrefix: "goog-",
	}
}

// IsLocation reports whether a placeholder falls back on the provider's setting of the same name.
func IsLocation(name string) bool { return name == "project" || name == "region" || name == "zone" }

type conventions struct{}

// Placeholder takes a zone or a region by its link too, and finds a region from a zone.
func (conventions) Placeholder(root *mapping.Scope, name, written string) string {
	values := root.Settings.Values
	switch name {
	case "project":
		return cmp.Or(written, values["project"])
	case "zone":
		return mapping.LastSegment(cmp.Or(written, values["zone"]))
	case "region":
		ownZone := mapping.Text(root.Attrs["zone"])
		return mapping.LastSegment(cmp.Or(written, regionOf(ownZone), values["region"], regionOf(values["zone"])))
	}
	return written
}

func regionOf(zone string) string {
	zone = mapping.LastSegment(zone)
	return zone[:max(strings.LastIndexByte(zone, '-'), 0)]
}

// Setting gives the provider's region, or else its zone, for a location.
func (conventions) Setting(values map[string]string, name string) string {
	if name == "location" {
		return cmp.Or(values["region"], values["zone"])
	}
	return values[name]
}

// SamePath compares two links from projects/ on, since their hosts and versions vary.
func (conventions) SamePath(a, b string) bool {
	_, pathA, foundA := strings.Cut(a, "projects/")
	_, pathB, foundB := strings.Cut(b, "projects/")
	return foundA && foundB && pathA == pathB
}

// Respells allows for a server that names the resource's own project by its number.
func (conventions) Respells(s *mapping.Scope, state, config string) bool {
	const project = 1 // its place in projects/PROJECT/...
	have, want := strings.Split(state, "/"), strings.Split(config, "/")
	if len(have) <= project || len(want) <= project || want[project] != s.Placeholder("project") {
		return false
	}
	if have[project] == "" || mapping.IsNumber(have[project]) {
		have[project] = want[project]
	}
	return slices.Equal(have, want)
}
