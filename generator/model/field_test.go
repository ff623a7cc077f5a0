package model_test

import (
	"testing"

	"github.com/tfloom/tfloom/generator/model"
)

func TestLocationStaysInABodyThatIsItsOnlyWay(t *testing.T) {
	for collection, want := range map[string]bool{"zones/{{zone}}/things": true, "things": false} {
		r, _ := resolveThing(t, "base_url: '"+collection+"', self_link: 'zones/{{zone}}/things/{{name}}', "+
			"properties: ["+nameField+", {name: zone, type: String, description: D.}]")
		if got := model.Named(r.Fields, "zone").AddressOnly; got != want {
			t.Errorf("created at %s: left out of the body: %v", collection, got)
		}
	}
}
