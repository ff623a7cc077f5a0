package change

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target/docs"
)

type difference struct {
	kind Kind
	text string
}

// describe says what differs in a field that both sides have.
func (c *comparison) describe(old, f *model.Field) {
	var found []difference
	if docs.TypeOf(old) != docs.TypeOf(f) {
		found = append(found, difference{Changed, "changed from " + docs.TypeOf(old) + " to " + docs.TypeOf(f)})
	}
	if added := without(f.Enum, old.Enum); len(added) > 0 && len(old.Enum) > 0 {
		found = append(found, difference{Relaxed, "added support for " + markdown.Codes(added, "and")})
	}
	if lost := without(old.Enum, f.Enum); len(lost) > 0 && len(f.Enum) > 0 {
		found = append(found, difference{Changed, "dropped " + markdown.Codes(lost, "and")})
	}
	if f.Settable() && old.Settable() && old.Replaces() && !f.Replaces() && (f.Parent == nil || old.Parent.Replaces() == f.Parent.Replaces()) {
		found = append(found, difference{Relaxed, "added in-place updates"})
	}
	// These come from the model, since their keys may name fields that the version lacks.
	for _, v := range []struct {
		key      string
		from, to any
	}{
		{"conflicts", model.Dotted(old.Conflicts...), model.Dotted(f.Conflicts...)}, {"required_with", model.Dotted(old.RequiredWith...), model.Dotted(f.RequiredWith...)},
		{"exactly_one_of", exactlyOne(old), exactlyOne(f)}, {"at_least_one_of", atLeastOne(old), atLeastOne(f)},
		{"server_default", old.ServerDefault, f.ServerDefault}, {"server_items", old.ServerItems, f.ServerItems}, {"update", old.Update, f.Update},
	} {
		if !reflect.DeepEqual(v.from, v.to) {
			found = append(found, difference{Changed, "changed " + markdown.Code(v.key)})
		}
	}
	if old.Def != nil && f.Def != nil {
		found = append(found, keyChanges(old.Def, f.Def, c.new.resource.Product.Version.Name, describedElsewhere...)...)
		if old.Def.ItemType != nil && f.Def.ItemType != nil {
			found = append(found, keyChanges(old.Def.ItemType, f.Def.ItemType, "", append(describedElsewhere, "description")...)...)
		}
	}
	for _, d := range found {
		c.say(d.kind, f.Path(), "%s", d.text)
	}
	if slices.ContainsFunc(found, func(d difference) bool { return d.kind == Changed || d.kind == Relaxed }) {
		c.touched = append(c.touched, f)
	}
}

var describedElsewhere = []string{
	"name", "include", "properties", "item_type", "value_type", "enum_values", "min_version", "exact_version", "is_set",
	"conflicts", "required_with", "exactly_one_of", "at_least_one_of", "server_default", "server_items", "update",
}

// wording lists the keys that change only what people read.
var wording = []string{"description", "display_name", "references", "docs", "samples", "examples", "exclude_docs_values"}

// keyChanges compares two definitions key by key, so that a new key needs no code here.
func keyChanges(before, after any, version string, skip ...string) (found []difference) {
	old, now := reflect.ValueOf(before).Elem(), reflect.ValueOf(after).Elem()
	for _, key := range api.KeysOf(now.Type()) {
		a, b := key.Of(old), key.Of(now)
		if a.IsZero() && b.IsZero() || slices.Contains(skip, key.Name) {
			continue
		}
		from, to, name := written(a, version), written(b, version), markdown.Code(key.Name)
		const short = 60
		switch {
		case from == to:
		case key.Name == "deprecation_message" && from == "":
			found = append(found, difference{Deprecated, "deprecated"})
		case slices.Contains(wording, key.Name) || key.Name == "deprecation_message" && to != "":
			found = append(found, difference{Reworded, "edited " + name})
		case to == "":
			found = append(found, difference{Changed, "dropped " + name})
		case len(from) > short || len(to) > short:
			found = append(found, difference{Changed, "changed " + name})
		case from == "":
			found = append(found, difference{Changed, "set " + name + " to " + markdown.Code(to)})
		default:
			found = append(found, difference{Changed, "changed " + name + " from " + markdown.Code(from) + " to " + markdown.Code(to)})
		}
	}
	return found
}

// written gives a key's value as text, without positions and without entries that the version
// lacks. It is "" for a key that is not set.
func written(v reflect.Value, version string) string {
	if v.IsZero() {
		return ""
	}
	var parts []string
	switch v.Kind() {
	case reflect.Pointer:
		if value, ok := v.Interface().(*api.Value); ok {
			return node(value.Node)
		}
		if since := v.Elem().FieldByName("MinVersion"); since.IsValid() && api.Rank(since.String()) > api.Rank(version) {
			return ""
		}
		return written(v.Elem(), version)
	case reflect.Struct:
		for _, key := range api.KeysOf(v.Type()) {
			if text := written(key.Of(v), version); text != "" {
				parts = append(parts, key.Name+": "+text)
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case reflect.Slice:
		for i := range v.Len() {
			if text := written(v.Index(i), version); text != "" {
				parts = append(parts, text)
			}
		}
		return strings.Join(parts, ", ")
	case reflect.String:
		return strings.TrimSpace(v.String())
	}
	return fmt.Sprint(v.Interface())
}

func node(n *yaml.Node) string {
	if n.Kind == yaml.ScalarNode {
		return cmp.Or(n.Value, `""`)
	}
	parts := make([]string, len(n.Content))
	for i, child := range n.Content {
		parts[i] = node(child)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
