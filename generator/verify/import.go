package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// importAll plans each object's import into an empty state. The plan may change only what an import
// cannot know, and may not replace the object.
func (b *batch) importAll(ctx context.Context, cases []*testCase) error {
	if len(cases) == 0 {
		return nil
	}
	// The stand-ins leave the test cases as they are, so a failed import stops nothing else.
	standIns := make([]*testCase, len(cases))
	for i, tc := range cases {
		standIn := *tc
		id := hclwrite.TokensForValue(cty.StringVal(importID(tc.Resource, tc.attributes()))).Bytes()
		standIn.state = nil
		standIn.current = &step{check: "import", hcl: fmt.Sprintf("%s\nimport {\n  to = %s\n  id = %s\n}\n", tc.current.hcl, tc.address(), id)}
		standIns[i] = &standIn
	}
	b.announce(standIns, "import")
	standIns, actions, err := b.plan(ctx, standIns)
	saved := b.savedPlan(ctx)
	for _, tc := range standIns {
		if actions[tc.address()] == "" {
			continue
		}
		fields := slices.DeleteFunc(saved.changed(tc.Resource, tc.address()), tc.unknowable)
		if len(fields) == 0 && actions[tc.address()] == "replace" {
			b.failPlan(tc, saved, tc.address(), "the imported object would be replaced")
		} else if len(fields) > 0 {
			b.failFields(tc, fields, "the imported object differs from its configuration", saved.text(tc.address()))
		}
	}
	if err != nil {
		return err
	}
	return saved.err
}

// importID fills the fullest import format from state. A hook takes a path, as the name or the id,
// or else the fullest format that the definition lists.
func importID(r *model.Resource, attrs mapping.Object) string {
	id, format := mapping.Text(attrs["id"]), r.Table.ImportFormats[0]
	if r.HookIn(&r.Table.Hooks.CustomImport) != nil {
		if name := mapping.Text(attrs["name"]); strings.Contains(name, "/") {
			return name
		}
		if strings.Contains(id, "/") || len(r.Def.ImportFormat) == 0 {
			return id
		}
		format = slices.MaxFunc(r.Def.ImportFormat, func(a, b string) int { return len(mapping.Placeholders(a)) - len(mapping.Placeholders(b)) })
	}
	var filled strings.Builder
	for _, piece := range mapping.Pieces(format) {
		value := mapping.Text(attrs[piece.Name])
		if piece.Name != "" && value == "" {
			return id
		}
		if !piece.Escaped {
			value = mapping.LastSegment(value)
		}
		filled.WriteString(piece.Text + value)
	}
	return filled.String()
}

// unknowable reports whether an import cannot learn a field: it is not read and not in the id, or it
// holds only the keys that the configuration names.
func (tc *testCase) unknowable(f *model.Field) bool {
	r := tc.Resource
	inID := f.Parent == nil && slices.Contains(mapping.Placeholders(r.Table.ImportFormats[0]), f.Name)
	if f.Kind.Nested() && !slices.ContainsFunc(f.Children, func(child *model.Field) bool { return !tc.unknowable(child) }) {
		return true
	}
	// An import cannot tell which of two ways a map's entry was written in.
	aliased := slices.ContainsFunc(slices.Collect(model.Walk(r.Fields)), func(other *model.Field) bool {
		return other.EntryOf != nil && other.Parent == f.Parent && other.EntryOf.Field == f.Name && synth.Get(tc.steps[0].config, other) != nil
	})
	// A secret that has a write-only twin is read only once state holds it.
	twin := model.At(r.Fields, f.Path()+"_wo")
	return unread(r, f) && !inID || twin != nil && twin.WriteOnly || aliased || f.OwnKeys || !f.Settable()
}
