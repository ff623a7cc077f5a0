package cai2hcl

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/gcp"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// dropped lists the attributes that were read with a value and that the configuration lacks. Outputs
// and defaults are not among them, as writing those is either impossible or no different. Each
// argument has all the blocks at one path, since blocks that are left out shift the rest.
func dropped(fields mapping.Fields, read, written []any, prefix string) (paths []string) {
	for _, f := range fields {
		have := valuesOf(f, read)
		if f.Output || len(have) == 0 {
			continue
		}
		kept, path := valuesOf(f, written), prefix+f.Name
		switch {
		case slices.Contains(kept, any(input{})):
		case f.Kind.Nested():
			paths = append(paths, droppedBlocks(f, have, kept, path)...)
		case f.Kind == mapping.Map:
			paths = append(paths, droppedKeys(have, kept, path)...)
		case len(notIn(kept, slices.DeleteFunc(have, func(v any) bool { return isDefault(f, v) }))) > 0:
			paths = append(paths, path)
		}
	}
	return paths
}

// valuesOf returns the values of a field in some blocks, with a list's items in place of the list.
func valuesOf(f *mapping.Field, blocks []any) (values []any) {
	for _, block := range blocks {
		switch v := mapping.AsObject(block)[f.Name].(type) {
		case nil:
		case []any:
			values = append(values, v...)
		default:
			values = append(values, v)
		}
	}
	return values
}

func isDefault(f *mapping.Field, v any) bool {
	defaults := append([]any{f.Default, f.ServerDefault}, mapping.Items(f.ServerDefault)...)
	return mapping.IsEmpty(v) || len(notIn(defaults, []any{v})) == 0
}

// notIn returns the values that a list lacks.
func notIn(list, values []any) []any {
	held := make(map[string]bool, len(list))
	for _, v := range list {
		held[mapping.Text(v)] = true
	}
	return slices.DeleteFunc(values, func(v any) bool { return held[mapping.Text(v)] })
}

func droppedBlocks(f *mapping.Field, have, kept []any, path string) []string {
	inside := dropped(f.Fields, have, slices.Concat(kept, mapping.Items(f.ServerDefault)), path+".")
	switch {
	case len(inside) == 0 || len(kept) == len(have):
		return inside
	case len(kept) == 0:
		return []string{path}
	}
	return []string{fmt.Sprintf("%s (%d of %d blocks)", path, len(have)-len(kept), len(have))}
}

func droppedKeys(have, kept []any, path string) (paths []string) {
	// The provider adds its own label again.
	written := mapping.Object{}
	for key, text := range gcp.NewSettings().Attribution {
		written[key] = text
	}
	for _, entries := range kept {
		maps.Copy(written, mapping.AsObject(entries))
	}
	for _, entries := range have {
		for key := range mapping.AsObject(entries) {
			if written[key] == nil {
				paths = append(paths, fmt.Sprintf("%s[%q]", path, key))
			}
		}
	}
	return paths
}
