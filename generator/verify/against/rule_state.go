package against

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// sameAttribute holds the rules for state.
func (t *trial) sameAttribute(path []string, ours, theirs any) bool {
	f := model.At(t.kind.fields, strings.Join(path, "."))
	switch {
	case isZero(ours) && isZero(theirs) && (ours == nil || theirs == nil):
		return true // the SDK stores a zero for an attribute that is unset
	case t.importID != "" && (slices.Equal(path, []string{"id"}) || f != nil && len(f.Settings) > 0):
		// Our import may tell from the id what their create had stored, where theirs does not.
		return ours == mapping.Dig(plain(t.theirs.objects[t.item.address].Value), path[0]) || f != nil && theirs == nil
	case f == nil:
		return false
	case (f.Output || f.Computed && f.Parent == nil && t.leavesOut(f)) && f.NoRead && f.Labels == nil && !f.Echo:
		return isZero(theirs) // ours keeps what the create's response said
	case t.importID != "" && f.OwnKeys:
		return isZero(theirs)
	case f.Computed && f.API == "" && len(f.Settings) > 0 && mmv1.IsLocation(f.Name):
		return theirs == nil
	}
	onlyBlanksDiffer := t.bothBlank(path, ours, theirs) || t.lacksBlankItems(path, theirs, ours, t.sameAttribute)
	return onlyBlanksDiffer || f.Set && sameItems(path, ours, theirs, t.sameAttribute)
}

// leavesOut reports whether the configuration lacks a top-level field.
func (t *trial) leavesOut(f *model.Field) bool {
	return mapping.Dig(plain(t.theirs.config.Value), f.Name) == nil
}

// bothBlank reports whether two values of a nested field hold only blocks with nothing set in them, or
// none, where the definition gives a block no meaning of its own.
func (t *trial) bothBlank(path []string, a, b any) bool {
	f := model.At(t.kind.fields, strings.Join(path, "."))
	// The path of a block is also that of the object in it.
	isItem := mapping.AsObject(a) != nil || mapping.AsObject(b) != nil
	return f != nil && f.Kind.Nested() && !isItem && isBlank(f, a) && isBlank(f, b)
}

// lacksBlankItems reports whether a list of blocks is another without its blank items, which the SDK's
// providers drop when they read.
func (t *trial) lacksBlankItems(path []string, read, whole any, same sameness) bool {
	f := model.At(t.kind.fields, strings.Join(path, "."))
	if f == nil || f.Kind != mapping.Blocks || len(mapping.Items(read)) >= len(mapping.Items(whole)) {
		return false
	}
	filled := slices.DeleteFunc(slices.Clone(mapping.Items(whole)), func(item any) bool { return isBlank(f, []any{item}) })
	return len(mismatches(path, read, filled, same)) == 0
}

func isBlank(f *model.Field, v any) bool {
	if !f.Kind.Nested() || f.Present() || mapping.IsUnknown(v) {
		return isZero(v) || mapping.IsUnknown(v)
	}
	return all(mapping.Items(v), func(item any) bool {
		return all(f.Children, func(child *model.Field) bool { return isBlank(child, mapping.AsObject(item)[child.Name]) })
	})
}

func isZero(v any) bool {
	switch v := v.(type) {
	case []any:
		return len(v) == 0
	case mapping.Object:
		return len(v) == 0
	}
	return v == nil || v == "" || v == false || v == json.Number("0")
}
