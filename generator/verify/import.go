package verify

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// importAll plans each object's import into an empty state. The plan may change only what an import
// cannot know, and may not replace the object.
func (b *batch) importAll(ctx context.Context, cases []*testCase) error {
	if len(cases) == 0 {
		return nil
	}
	// Copies are imported, so that the test cases keep their state and go on if an import fails.
	copies := make([]*testCase, len(cases))
	for i, tc := range cases {
		importBlock := hcltext.Import(tc.address(), importID(tc.Resource, tc.attributes()))
		copied := *tc
		copied.state = nil
		copied.current = &step{check: "import", hcl: tc.current.hcl + "\n" + importBlock}
		copies[i] = &copied
	}
	b.announce(copies, "import")
	copies, actions, err := b.plan(ctx, copies)
	if err != nil {
		return err
	}
	saved := b.savedPlan(ctx)
	for _, tc := range copies {
		action := actions[tc.address()]
		if action == noChange {
			continue
		}
		fields := filter(saved.changedFields(tc.Resource, tc.address()), tc.importLearns)
		if len(fields) > 0 {
			b.failFields(tc, fields, "the imported object differs from its configuration", saved.text(tc.address()))
		} else if action == "replace" {
			b.failPlan(tc, saved, tc.address(), "the imported object would be replaced")
		}
	}
	return saved.err
}

// importID returns the id that a user would import an object by, from its attributes in state.
func importID(r *model.Resource, attrs mapping.Object) string {
	id := mapping.Text(attrs["id"])
	if r.HookIn(&r.Table.Hooks.CustomImport) == nil {
		return cmp.Or(fillFormat(r.Table.ImportFormats[0], attrs), id)
	}
	// What a hook takes is not known. A path is the best guess, and then the definition's fullest format.
	if name := mapping.Text(attrs["name"]); strings.Contains(name, "/") {
		return name
	}
	if strings.Contains(id, "/") || len(r.Def.ImportFormat) == 0 {
		return id
	}
	fullest := slices.MaxFunc(r.Def.ImportFormat, func(a, b string) int {
		return len(mapping.Placeholders(a)) - len(mapping.Placeholders(b))
	})
	return cmp.Or(fillFormat(fullest, attrs), id)
}

// fillFormat fills an import format from attributes. It returns "" if one of them is empty.
func fillFormat(format string, attrs mapping.Object) string {
	for _, name := range mapping.Placeholders(format) {
		if mapping.Text(attrs[name]) == "" {
			return ""
		}
	}
	return mapping.Rewrite(format, func(p mapping.Piece) string {
		if p.Escaped {
			return mapping.Text(attrs[p.Name])
		}
		return mapping.LastSegment(mapping.Text(attrs[p.Name]))
	})
}

// importLearns reports whether an import must give the field its configured value.
func (tc *testCase) importLearns(f *model.Field) bool {
	switch {
	case !tc.Resource.ImportLearns(f):
		return false
	case tc.setsEntryOf(f):
		// An import cannot tell whether the entry was written in the map or as a field of its own.
		return false
	case f.Kind.Nested():
		return slices.ContainsFunc(f.Children, tc.importLearns)
	}
	return true
}

// setsEntryOf reports whether the first configuration sets a field that stands for an entry of a map.
func (tc *testCase) setsEntryOf(mapField *model.Field) bool {
	for f := range model.Walk(tc.Resource.Fields) {
		isEntry := f.EntryOf != nil && f.Parent == mapField.Parent && f.EntryOf.Field == mapField.Name
		if isEntry && synth.Get(tc.steps[0].config, f) != nil {
			return true
		}
	}
	return false
}
