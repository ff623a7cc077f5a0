package scaffold

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
)

// Limits on a draft, since schemas that share parts can unfold without bound.
const (
	deepest    = 8
	mostFields = 3000
)

// drafter turns schemas into field definitions.
type drafter struct {
	count int
	// open has the property tables being drafted, to notice a schema that holds itself.
	open []uintptr
	// fault is the first reason why a drafted schema could not be read.
	fault string
}

// place is what a field takes from the block around it.
type place struct {
	top, output bool
	// kind is the resource's name, at its top level.
	kind string
	// inGA is true if the block is in a GA description, so that a field which is not is beta.
	inGA bool
	// taken has the attribute names in use.
	taken map[string]bool
}

func describe(s *discovery.Schema, name string) string {
	return cmp.Or(s.Prose(), "The "+words(name)+".")
}

func words(name string) string { return strings.ReplaceAll(api.Snake(name), "_", " ") }

// fields drafts a block's properties. Comments about those it leaves out go on the block's entry.
func (d *drafter) fields(block entry, v views, at place, keep func(name string) bool) []entry {
	if at.taken == nil {
		at.taken = map[string]bool{}
	}
	at.inGA = v.ga != nil
	d.open = append(d.open, reflect.ValueOf(v.schema().Properties).Pointer())
	defer func() { d.open = d.open[:len(d.open)-1] }()
	shownElsewhere := map[string]bool{}
	for _, name := range v.names() {
		if path := v.readElsewhere(name); path != "" && !at.output && v.property(path).create == nil {
			shownElsewhere[path] = true
		}
	}
	fields := []entry{}
	for _, name := range v.names() {
		if shownElsewhere[name] || keep != nil && !keep(name) {
			continue
		}
		if why := d.obstacle(name, v.property(name).schema()); why != "" {
			block.todo("%s is left out: %s.", name, why)
		} else {
			fields = append(fields, d.field(name, v, at))
		}
	}
	return fields
}

func (d *drafter) obstacle(name string, s *discovery.Schema) string {
	inner := inside(s)
	nested := inner != nil && len(inner.Properties) > 0
	switch {
	case strings.Contains(name, ".") || identifier(name) == "":
		return "its key cannot be a field's name"
	case nested && slices.Contains(d.open, reflect.ValueOf(inner.Properties).Pointer()):
		return "it holds itself, and a Terraform schema cannot"
	case nested && (len(d.open) >= deepest || d.count > mostFields):
		return "the draft stops here; add it with --field"
	}
	return ""
}

// field drafts one property of a block.
func (d *drafter) field(key string, block views, at place) entry {
	v := block.property(key)
	d.count++
	e := newEntry()
	name := identifier(key)
	for at.taken[api.Snake(name)] || at.top && (api.Snake(name) == "id" || model.IsReserved(api.Snake(name))) {
		name += "Value"
	}
	at.taken[api.Snake(name)] = true
	if e.set("name", name); name != key {
		e.set("api_name", key)
	}
	if path := block.readElsewhere(key); path != "" && !at.output {
		e.set("read_from", path)
		v.read = block.at(path).read
	}
	// Only the request says what can be set: a response may mark as read-only what a create needs.
	output := at.output || v.create == nil || v.create.ReadOnly
	if output && v.read != nil {
		v.create = nil
	} else if !sameShape(v.create, v.read) {
		e.todo("%s is sent as %s and returned as %s, so it is not read.", key, shapeOf(v.create), shapeOf(v.read))
		v.read = nil
	}
	s := v.schema()
	d.fault = cmp.Or(d.fault, s.Fault, cmp.Or(inside(s), s).Fault)
	later := d.typed(e, key, v, place{top: at.top, output: output})
	e.set("description", describe(s, key))
	if at.inGA && v.ga == nil {
		e.set("min_version", "beta")
	}
	if s.Deprecated {
		e.set("deprecation_message", "The API has deprecated this field.")
	}
	e.set("output", output).set("required", s.Required && !output).set("immutable", s.Immutable && !output)
	e.set("sensitive", isSecret(key, s, at.kind))
	e.set("ignore_read", !output && (s.WriteOnly || v.read == nil))
	if !output && !s.WriteOnly && v.read == nil && e.HeadComment == "" {
		e.assume()
	}
	e.Content = append(e.Content, later.Content...)
	return e
}

// typed sets an entry's type, and returns the keys that go with it, which read best last.
func (d *drafter) typed(e entry, key string, v views, at place) (later entry) {
	s, later := v.schema(), newEntry()
	items := v.step(func(s *discovery.Schema) *discovery.Schema { return s.Items })
	values := v.step(func(s *discovery.Schema) *discovery.Schema { return s.Values })
	inner := place{output: at.output}
	switch {
	case scalarType(s) != "":
		e.set("type", scalarType(s))
		scalarKeys(later, s)
	case s.Type == discovery.Array && scalarType(items.schema()) != "":
		e.set("type", "Array")
		item := newEntry().set("type", scalarType(items.schema()))
		if scalarType(items.schema()) == "Enum" {
			scalarKeys(item, items.schema())
		} else {
			scalarKeys(later, items.schema())
		}
		later.set("item_type", item)
	case s.Type == discovery.Array && items.schema() != nil && len(items.schema().Properties) > 0:
		e.set("type", "Array")
		later.set("item_type", newEntry().set("type", "NestedObject").set("properties", d.fields(e, items, inner, nil)))
	case s.Type == discovery.Object && (len(s.Properties) > 0 || s.Values == nil):
		e.set("type", "NestedObject")
		later.set("allow_empty_object", len(s.Properties) == 0).set("properties", d.fields(e, v, inner, nil))
	case s.Type == discovery.Object && s.Values.Type == discovery.String:
		if at.top && !at.output && (key == "labels" || key == "annotations") {
			e.set("type", "KeyValue"+api.Pascal(key))
		} else {
			e.set("type", "KeyValuePairs")
		}
	case s.Type == discovery.Object && len(s.Values.Properties) > 0:
		e.set("type", "Map")
		inner.taken = map[string]bool{"key": true}
		later.set("key_name", "key").set("value_type", newEntry().set("type", "NestedObject").set("properties", d.fields(e, values, inner, nil)))
	default:
		e.todo("%s has no fixed shape, so it is JSON text.", key)
		e.set("type", "String")
		later.set("codec", "json")
		if !at.output {
			later.set("state_func", "normalize_json").set("validation", newEntry().set("function", "is_json"))
		}
	}
	return later
}

// scalarType returns the definition's type for a single value, or "" for anything else.
func scalarType(s *discovery.Schema) string {
	switch {
	case s == nil:
		return ""
	case s.Type == discovery.String && len(enumValues(s)) > 0:
		return "Enum"
	case s.Type == discovery.Integer || isTextInteger(s):
		return "Integer"
	case s.Type == discovery.String && s.Format == "date-time":
		return "Time"
	}
	return map[string]string{discovery.String: "String", discovery.Number: "Double", discovery.Boolean: "Boolean"}[s.Type]
}

// isTextInteger recognises a 64-bit integer in a string. An unsigned one may not fit, and stays text.
func isTextInteger(s *discovery.Schema) bool {
	return s.Type == discovery.String && s.Format == "int64"
}

func scalarKeys(e entry, s *discovery.Schema) {
	switch {
	case scalarType(s) == "Enum":
		e.set("enum_values", enumValues(s))
	case isTextInteger(s):
		e.set("codec", "int64")
	case s.Format == "duration":
		e.set("diff_suppress_func", "same_duration")
	}
}

// enumValues leaves out the value that stands for unset, which servers never return.
func enumValues(s *discovery.Schema) []string {
	return slices.DeleteFunc(slices.Clone(s.Enum), func(value string) bool { return value == "" || strings.HasSuffix(value, "UNSPECIFIED") })
}
