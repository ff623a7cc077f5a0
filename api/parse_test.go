package api_test

import (
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
)

func TestAnchorInsideAnAliasedMappingCountsAsUsed(t *testing.T) {
	_, diags, err := api.Load(api.Options{Root: gittest.Write(t, t.TempDir(), map[string]string{
		"products/p/product.yaml": "name: P\nscopes: [s]\nversions: [{name: ga, base_url: 'https://h.example.com/'}]",
		"products/p/Thing.yaml": `name: Thing
description: D.
base_url: things
properties:
  - &first {name: name, type: String, description: &words Some words.}
  - {<<: *first, name: second}
  - {name: third, type: String, description: *words}
`,
	})})
	if err != nil || len(diags) > 0 {
		t.Error(err, diags)
	}
}
