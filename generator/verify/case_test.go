package verify

import (
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
)

func TestStepsOfEachField(t *testing.T) {
	t.Parallel()
	opts := generator.Options{Options: api.Options{Root: rig.Root(t, map[string]string{
		"products/shop/product.yaml":    "name: Shop\nversions: [{name: ga, base_url: 'https://shop.example.com/v1/'}]\n",
		"products/shop/fake/values.yml": "Widget:\n  size: {one_way: true}\n  colour: {fixed: true}\n",
		"products/shop/Widget.yaml": `
name: Widget
description: A widget.
base_url: widgets
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: title, type: String, description: Its title.}
  - {name: size, type: Integer, description: It only grows.}
  - {name: colour, type: String, description: It has one value.}
  - name: notes
    type: Array
    description: An edited item of a set is a new item, with a new key.
    is_set: true
    item_type:
      type: NestedObject
      properties:
        - {name: key, type: String, description: Its key., required: true, immutable: true}
        - {name: text, type: String, description: Its text.}
`})}}
	root := &Root{Session: rig.Open(t, opts), Options: opts}
	suites, err := (&run{session: root, downstream: root.Downstreams[0]}).suites(root)
	rig.Must(t, err)
	got := map[string][]string{}
	for _, tc := range suites[0].testCases(false, nil) {
		for _, st := range tc.steps {
			if tc.field != nil {
				got[tc.field.Path()] = append(got[tc.field.Path()], st.check)
			}
		}
	}
	rig.Equal(t, "steps", map[string][]string{
		"title":  {"create", "change", "drift", "removal"},
		"size":   {"create", "change"},
		"colour": {"create", "addition", "removal"},
	}, got)
}
