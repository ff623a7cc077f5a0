package lifecycle

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

func TestMaskNamesChangesThatTheWrittenOneLeavesOut(t *testing.T) {
	text := func(name string) *mapping.Field { return &mapping.Field{Name: name, API: name, Kind: mapping.String} }
	f := &mapping.Field{Name: "b", API: "topBlock", Kind: mapping.Block, Mask: []string{"top_block.listed", "top_block.in.listed"}, Fields: mapping.Fields{
		text("listed"), text("other"), {Name: "in", API: "in", Kind: mapping.Block, Fields: mapping.Fields{text("listed"), text("other")}},
	}}
	for changed, c := range map[string]struct {
		planned mapping.Object
		more    []string
	}{
		"listed":    {mapping.Object{"listed": "x", "in": []any{mapping.Object{"listed": "x"}}}, nil},
		"other":     {mapping.Object{"other": "x"}, []string{"topBlock.other"}},
		"in.other":  {mapping.Object{"in": []any{mapping.Object{"other": "x"}}}, []string{"topBlock.in.other"}},
		"not known": {mapping.Object{"other": mapping.Unknown}, nil},
	} {
		got := maskOf(&plan.FieldChange{Field: f, Scope: new(mapping.Resource).Scope(nil, nil), Old: []any{mapping.Object{}}, New: []any{c.planned}})
		if diff := cmp.Diff(append(f.Mask, c.more...), got); diff != "" {
			t.Errorf("%s:\n%s", changed, diff)
		}
	}
}
