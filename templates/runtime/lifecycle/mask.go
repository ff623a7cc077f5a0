package lifecycle

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// maskOf gives the paths that name a changed field in an update mask.
func maskOf(change *plan.FieldChange) []string {
	f := change.Field
	if f.Mask == nil {
		return []string{f.API}
	}
	return append(slices.Clone(f.Mask), unmasked(change.Scope, f, f.API, f.Mask, change.Old, change.New)...)
}

// unmasked lists the changes in a block that a written mask leaves out. The server would pass them over.
func unmasked(s *mapping.Scope, block *mapping.Field, path string, mask []string, old, planned any) (paths []string) {
	if block.Kind != mapping.Block {
		return nil
	}
	have, want := mapping.First(old), mapping.First(planned)
	s = s.Enter(block, 0, want)
	for _, f := range block.Fields {
		inner := path + "." + f.API
		inThisRequest := f.API != "" && !f.NoWrite && len(f.Update) == 0
		if !inThisRequest || mapping.IsUnknown(want[f.Name]) || s.Same(f, have[f.Name], want[f.Name]) {
			continue
		}
		switch {
		case slices.ContainsFunc(mask, func(written string) bool { return covers(written, inner) }):
			// The mask has it.
		case slices.ContainsFunc(mask, func(written string) bool { return covers(inner, written) }):
			paths = append(paths, unmasked(s, f, inner, mask, have[f.Name], want[f.Name])...)
		default:
			paths = append(paths, inner)
		}
	}
	return paths
}

// covers reports whether a path is another or leads to it. Masks take snake case and camel case alike.
func covers(outer, inner string) bool {
	plain := func(path string) string { return strings.ToLower(strings.ReplaceAll(path, "_", "")) + "." }
	return strings.HasPrefix(plain(inner), plain(outer))
}
