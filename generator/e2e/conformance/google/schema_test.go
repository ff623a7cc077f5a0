//go:build conformance

package google

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// shape is what a configuration can tell of an attribute.
type shape struct {
	Type                          string
	Required, Optional, Sensitive bool
}

func shapeOf(f *model.Field) shape {
	scalars := map[mapping.Kind]string{mapping.String: "String", mapping.Int: "Int", mapping.Float: "Float", mapping.Bool: "Bool", mapping.Map: "Map"}
	s := shape{cmp.Or(scalars[f.Kind], "List"), f.Required, f.Settable() && !f.Required, f.Sensitive}
	if f.Set {
		s.Type = "Set"
	}
	return s
}

func TestAttributesAreHashiCorps(t *testing.T) {
	t.Parallel()
	var schemas map[string]struct{ Fields map[string]shape }
	rig.Must(t, json.Unmarshal([]byte(rig.Read(t, rig.Shared(t, "corpus/schemas.json"))), &schemas))
	delete(schemas["google_compute_instance"].Fields, "partner_metadata")
	delete(schemas["google_compute_reservation"].Fields, "id") // the SDK adds it
	// Release 7.33 has it, and the later source that these schemas come from does not.
	schemas["google_compute_reservation"].Fields["reservation_block_count"] = shape{Type: "Int"}
	// Theirs may be written, though the API only reports it.
	schemas["google_container_cluster"].Fields["control_plane_endpoints_config.dns_endpoint_config.endpoint"] = shape{Type: "String"}
	for _, name := range []string{"Cluster", "NodePool", "Instance", "Reservation"} {
		r := rig.Definition(t, "terraform-provider-google-beta", name)
		theirs, ours := schemas[r.Type].Fields, map[string]shape{}
		for f := range model.Walk(r.Fields) {
			ours[f.Path()] = shapeOf(f)
			// Ours has a default, to which removing the block returns.
			if strings.HasSuffix(f.Path(), ".gpu_driver_version") {
				theirs[f.Path()] = shape{Type: "String", Optional: true}
			}
		}
		rig.Equal(t, r.Type, theirs, ours)
	}
}
