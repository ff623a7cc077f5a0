package contract

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// fields compares each field's key, type and enum values with those of the object that holds it.
func (v *Review) fields(fields []*model.Field, holder *discovery.Schema, pathOf func(*model.Field) string) {
	if holder == nil || holder.Type != discovery.Object {
		return
	}
	for _, f := range fields {
		path := pathOf(f)
		s := under(holder, path)
		converted := v.hooked(&f.Expand, &f.Flatten) && (f.Def == nil || f.Def.Type != "ResourceRef")
		switch {
		case path == "" || s != nil && s.Type == discovery.Any:
		case s != nil && converted:
			v.converted(f, s)
		case s == nil && f.Output && converted: // the hook may make it from other fields
		case s == nil:
			v.lacksKey(f, keyPos(f, "api_name"), holder, path)
		case !fits(f, f.Kind, s):
			v.add(Problem{Field: f, Pos: keyPos(f, "type")}, "the API's %s is %s", path, describeDeep(s))
		case f.Kind == mapping.NamedBlocks:
			v.fields(f.Children, s.Values, pathOf)
		case f.Kind.Nested():
			v.fields(f.Children, s.Item(), pathOf)
		default:
			v.Schemas[f] = s.Item()
			v.enum(f, s.Item().Enum)
		}
	}
}

// converted notes the type of a field that goes through a hook, as a guess at the values that it takes.
// A codec that puts each value under one key is followed.
func (v *Review) converted(f *model.Field, s *discovery.Schema) {
	v.Schemas[f], v.Whole[f] = s.Item(), s
	if f.Def == nil {
		return
	}
	if key, wraps := strings.CutPrefix(f.Def.Codec, "wrap("); wraps {
		if inner := s.At(strings.Trim(key, "\"`)")); inner != nil {
			v.Schemas[f] = inner
			v.enum(f, inner.Enum)
		}
	}
}

func (v *Review) enum(f *model.Field, known []string) {
	for _, value := range f.Enum {
		if len(known) == 0 || value == "" || slices.Contains(known, value) {
			continue
		}
		pos := keyPos(f, "enum_values")
		if f.Def.ItemType != nil {
			pos = f.Def.ItemType.At("enum_values")
		}
		v.missingNames = append(v.missingNames, value)
		v.add(Problem{Field: f, Pos: pos, Absent: true}, "the API has no value %q; it has %s", value, strings.Join(known, ", "))
	}
}

func describeDeep(s *discovery.Schema) string {
	if s.Type == discovery.Array {
		return "an array in which each item is " + describe(s.Items)
	}
	return describe(s)
}

func fits(f *model.Field, kind mapping.Kind, s *discovery.Schema) bool {
	if s == nil || s.Type == discovery.Any {
		return true
	}
	switch kind {
	case mapping.String:
		return s.Type == discovery.String
	case mapping.Int:
		return IsInteger(s) || s.Type == discovery.Number
	case mapping.Float:
		return s.Type == discovery.Number || IsInteger(s) && !f.Settable()
	case mapping.Bool:
		return s.Type == discovery.Boolean
	case mapping.List:
		return s.Type == discovery.Array && fits(f, f.Elem, s.Items)
	case mapping.Map, mapping.NamedBlocks:
		return s.Type == discovery.Object && (s.Values != nil || s.Properties == nil)
	}
	inList := kind == mapping.Blocks || f.Elem == mapping.Block
	return inList == (s.Type == discovery.Array) && (s.Item().Type == discovery.Object || s.Item().Type == discovery.Any)
}
