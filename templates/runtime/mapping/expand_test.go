package mapping_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestWhatIsSentOfEmptyValues(t *testing.T) {
	item := mapping.Fields{{Name: "port", API: "port", Kind: mapping.Int}}
	for name, c := range map[string]struct {
		field          mapping.Field
		value          any
		create, update mapping.Object
	}{
		"blank items keep their places": {
			field:  mapping.Field{Kind: mapping.Blocks, Fields: item},
			value:  []any{mapping.Object{}, mapping.Object{"port": int64(1)}, mapping.Object{"port": int64(0)}},
			create: mapping.Object{"x": []any{mapping.Object{}, mapping.Object{"port": int64(1)}, mapping.Object{}}},
			update: mapping.Object{"x": []any{mapping.Object{}, mapping.Object{"port": int64(1)}, mapping.Object{}}},
		},
		"an unset list with send_empty_value": {
			field:  mapping.Field{Kind: mapping.List, Elem: mapping.String, SendEmpty: true},
			create: mapping.Object{"x": []any{}}, update: mapping.Object{"x": []any{}},
		},
		"an empty set": {
			field:  mapping.Field{Kind: mapping.List, Elem: mapping.String, Set: true},
			create: mapping.Object{}, update: mapping.Object{"x": []any{}},
		},
		"an output of a flattened object": {
			field: mapping.Field{Kind: mapping.String, Output: true, Call: "update"}, value: "etag",
			create: mapping.Object{}, update: mapping.Object{"x": "etag"},
		},
	} {
		c.field.Name, c.field.API = "x", "x"
		table := &mapping.Resource{Fields: mapping.Fields{&c.field}}
		for purpose, want := range map[mapping.Purpose]mapping.Object{mapping.ForCreate: c.create, mapping.ForUpdate: c.update} {
			got, err := table.Scope(nil, mapping.Object{"x": c.value}).Body(table.Fields, purpose)
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%s, for purpose %d: %v (-want +got):\n%s", name, purpose, err, diff)
			}
		}
	}
}
