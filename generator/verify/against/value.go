package against

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// plain gives a Terraform value as JSON would be read, with mapping.Unknown for what is not known.
func plain(v cty.Value) any { return plainShared(v, v.Type()) }

// plainShared is plain with only the attributes that another type has too.
func plainShared(v cty.Value, other cty.Type) any {
	t := v.Type()
	switch {
	case !v.IsKnown():
		return mapping.Unknown
	case v.IsNull():
		return nil
	case t == cty.String:
		return v.AsString()
	case t == cty.Bool:
		return v.True()
	case t == cty.Number:
		return json.Number(v.AsBigFloat().Text('f', -1))
	}
	inner := func(name string, item cty.Value) any {
		switch {
		case other.IsObjectType() && other.HasAttribute(name):
			return plainShared(item, other.AttributeType(name))
		case other.IsCollectionType():
			return plainShared(item, other.ElementType())
		}
		return plain(item)
	}
	if t.IsObjectType() || t.IsMapType() {
		object := mapping.Object{}
		for name, item := range v.AsValueMap() {
			if !other.IsObjectType() || other.HasAttribute(name) {
				object[name] = inner(name, item)
			}
		}
		return object
	}
	items := []any{}
	for _, item := range v.AsValueSlice() {
		items = append(items, inner("", item))
	}
	return items
}

// mismatch is a place where two values differ. The path has no indexes.
type mismatch struct {
	path         []string
	ours, theirs any
}

// sameness holds the general rules for one kind of value.
type sameness func(path []string, ours, theirs any) bool

// missing stands for the value of a key that an object lacks.
type missing struct{}

// mismatches lists the innermost places where two values differ.
func mismatches(path []string, ours, theirs any, same sameness) (found []mismatch) {
	if reflect.DeepEqual(ours, theirs) || same(path, ours, theirs) {
		return nil
	}
	ourObject, theirObject := mapping.AsObject(ours), mapping.AsObject(theirs)
	if ourObject != nil && theirObject != nil {
		keys := slices.AppendSeq(slices.Collect(maps.Keys(ourObject)), maps.Keys(theirObject))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			found = append(found, mismatches(append(slices.Clip(path), key), entry(ourObject, key), entry(theirObject, key), same)...)
		}
		return found
	}
	ourItems, theirItems := mapping.Items(ours), mapping.Items(theirs)
	if len(ourItems) == 0 || len(ourItems) != len(theirItems) {
		return []mismatch{{path, ours, theirs}}
	}
	for i := range ourItems {
		found = append(found, mismatches(path, ourItems[i], theirItems[i], same)...)
	}
	return found
}

func entry(object mapping.Object, key string) any {
	if v, has := object[key]; has {
		return v
	}
	return missing{}
}

// sameItems reports whether two lists hold the same items in any order.
func sameItems(path []string, ours, theirs any, same sameness) bool {
	unpaired := slices.Clone(mapping.Items(theirs))
	for _, item := range mapping.Items(ours) {
		i := slices.IndexFunc(unpaired, func(other any) bool { return len(mismatches(path, item, other, same)) == 0 })
		if i < 0 {
			return false
		}
		unpaired = slices.Delete(unpaired, i, i+1)
	}
	return len(unpaired) == 0 && len(mapping.Items(ours)) > 0
}

func (m mismatch) detail() string {
	return fmt.Sprintf("ours has %s, theirs %s", show(m.ours), show(m.theirs))
}

// show writes a value for a message.
func show(v any) string {
	if v == (missing{}) {
		return "nothing"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // plain values always encode
	const longest = 300
	if shown := []rune(strings.TrimSpace(text.String())); len(shown) > longest {
		return string(shown[:longest]) + "…"
	}
	return strings.TrimSpace(text.String())
}
