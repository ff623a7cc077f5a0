package sdk

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestOnlyValuesThatMeanTheSameTakeTheExpectedForm(t *testing.T) {
	for name, c := range map[string]struct {
		field                mapping.Field
		expected, read, want any
	}{
		"empty text":                  {mapping.Field{Kind: mapping.String}, nil, "", nil},
		"an empty map":                {mapping.Field{Kind: mapping.Map}, mapping.Object{}, nil, mapping.Object{}},
		"a real value":                {mapping.Field{Kind: mapping.String}, nil, "a", "a"},
		"a value that is gone":        {mapping.Field{Kind: mapping.String}, "a", "", ""},
		"an unknown":                  {mapping.Field{Kind: mapping.String}, mapping.Unknown, "", ""},
		"a nullable zero":             {mapping.Field{Kind: mapping.Int, Nullable: true}, nil, int64(0), int64(0)},
		"false beside a default":      {mapping.Field{Kind: mapping.Bool, ServerDefault: true}, nil, false, false},
		"empty text beside a default": {mapping.Field{Kind: mapping.String, ServerDefault: "a"}, nil, "", nil},
	} {
		c.field.Name = "x"
		attrs := mapping.Object{"x": c.read}
		keepEmptyForms(mapping.Fields{&c.field}, mapping.Object{"x": c.expected}, attrs, anyField)
		if diff := cmp.Diff(c.want, attrs["x"]); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}
