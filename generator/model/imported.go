package model

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Importable reports whether an import reads the object, so that a test can compare it with a configuration.
func (r *Resource) Importable() bool {
	return len(r.Table.ImportFormats) > 0 && !r.Table.ExcludeRead
}

// NeverReads reports whether a refresh leaves a field as it is.
func (r *Resource) NeverReads(f *Field) bool {
	for ; f != nil; f = f.Parent {
		if f.ReadPath() == "" || f.CreateOnly {
			return true
		}
	}
	return r.Table.ExcludeRead
}

// ImportLearns reports whether an import must give a field its configured value. The resource must be importable.
func (r *Resource) ImportLearns(f *Field) bool {
	inID := f.Parent == nil && slices.Contains(mapping.Placeholders(r.Table.ImportFormats[0]), f.Name)
	twin := At(r.Fields, f.Path()+"_wo")
	switch {
	case !f.Settable():
		return false
	case r.NeverReads(f) && !inID:
		return false
	case f.OwnKeys:
		// State holds only the keys that a configuration names, and an import has no configuration.
		return false
	case twin != nil && twin.WriteOnly:
		// The value may have been given as write-only, so it is read only once state holds it.
		return false
	}
	return true
}
