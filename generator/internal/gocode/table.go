package gocode

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/templates"
	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Tables writes the runtime's table structs as literals. It writes whatever fields are set, so a
// new field in the runtime needs no change here.
type Tables struct {
	imports *Imports
	hooks   map[any][]*model.Hook // by slot
	// Names has the variables that stand for some pointers, such as a resource's product.
	Names map[any]string
}

// NewTables returns a writer that puts the given hooks in their slots.
func NewTables(imports *Imports, hooks []*model.Hook) *Tables {
	t := &Tables{imports: imports, hooks: map[any][]*model.Hook{}, Names: map[any]string{}}
	for _, h := range hooks {
		t.hooks[h.Slot] = append(t.hooks[h.Slot], h)
	}
	return t
}

// Literal writes a pointer to a struct for a top-level variable, one entry a line.
func (t *Tables) Literal(pointer any) string {
	w, v := new(Writer), reflect.ValueOf(pointer).Elem()
	w.Open("&" + t.typeName(v.Type()) + "{")
	t.block(w, v)
	w.Close("}")
	return w.String()
}

var (
	fieldsType   = reflect.TypeFor[mapping.Fields]()
	resourceType = reflect.TypeFor[*mapping.Resource]()
	callsType    = reflect.TypeFor[[]*lifecycle.Call]()
	rulesType    = reflect.TypeFor[[]*cai.Rule]()

	constants = map[any]string{
		mapping.String: "String", mapping.Int: "Int", mapping.Float: "Float", mapping.Bool: "Bool", mapping.Map: "Map",
		mapping.List: "List", mapping.Block: "Block", mapping.Blocks: "Blocks", mapping.NamedBlocks: "NamedBlocks",
		mapping.Added: "Added", mapping.Removed: "Removed", mapping.Kept: "Kept", mapping.Union: "Union", mapping.Nothing: "Nothing",
	}
)

func (t *Tables) block(w *Writer, v reflect.Value) {
	t.entries(v, func(key, text string, value reflect.Value) {
		switch {
		case text != "":
			w.Entry(key, text)
		case value.Type() == resourceType:
			w.Open(key + ": &" + t.typeName(resourceType.Elem()) + "{")
			t.block(w, value.Elem())
			w.Close("},")
		default:
			w.Open(key + ": " + t.typeName(value.Type()) + "{")
			t.rows(w, value)
			w.Close("},")
		}
	})
}

// rows writes one struct a line. A field's own fields follow it, indented.
func (t *Tables) rows(w *Writer, list reflect.Value) {
	for i := range list.Len() {
		var inner reflect.Value
		row := t.inlineStruct(list.Index(i).Elem(), &inner)
		if !inner.IsValid() {
			w.Line(row + "},")
			continue
		}
		w.Open(row + ", Fields: mapping.Fields{")
		t.rows(w, inner)
		w.Close("}},")
	}
}

// inlineStruct writes a struct on one line, without its closing brace. A value that needs lines of
// its own is left in rest.
func (t *Tables) inlineStruct(v reflect.Value, rest *reflect.Value) string {
	var b strings.Builder
	b.Grow(128)
	b.WriteByte('{')
	t.entries(v, func(key, text string, value reflect.Value) {
		if text == "" {
			*rest = value
			return
		}
		if b.Len() > 1 {
			b.WriteString(", ")
		}
		b.WriteString(key)
		b.WriteString(": ")
		b.WriteString(text)
	})
	return b.String()
}

// column is what the type of a table says about one of its fields.
type column struct {
	name string
	typ  reflect.Type
	// slot is true if hooks can be bound to the field, and tall if its value needs several lines.
	slot, tall bool
}

var columnLists sync.Map // reflect.Type to []column

// columnsOf studies each type once, since a table has many rows and most of their fields are unset.
func columnsOf(table reflect.Type) []column {
	if columns, cached := columnLists.Load(table); cached {
		return columns.([]column)
	}
	var columns []column
	for f := range table.Fields() {
		columns = append(columns, column{
			name: f.Name,
			typ:  f.Type,
			slot: f.Type.Kind() == reflect.Func || f.Type.Kind() == reflect.Slice && f.Type.Elem().Kind() == reflect.Func,
			tall: f.Type == fieldsType || f.Type == resourceType || f.Type == callsType || f.Type == rulesType,
		})
	}
	columnLists.Store(table, columns)
	return columns
}

// entries visits the fields of a struct that are set. text is "" for a value that needs several lines.
func (t *Tables) entries(v reflect.Value, visit func(key, text string, value reflect.Value)) {
	for i, c := range columnsOf(v.Type()) {
		value := v.Field(i)
		switch {
		case c.slot:
			if hooks := t.hooksIn(value); len(hooks) > 0 {
				visit(c.name, t.hookList(hooks, c.typ), value)
			}
		case value.IsZero() && !t.holdsHooks(value):
		case !c.tall:
			visit(c.name, t.inline(value, true), value)
		case c.typ != fieldsType || value.Len() > 0:
			visit(c.name, "", value)
		}
	}
}

// hooksIn returns the hooks that are bound to a slot of a table.
func (t *Tables) hooksIn(slot reflect.Value) []*model.Hook {
	if len(t.hooks) == 0 || !slot.CanAddr() {
		return nil
	}
	return t.hooks[slot.Addr().Interface()]
}

// holdsHooks reports whether v is a struct with hooks in it. The model leaves their slots nil.
func (t *Tables) holdsHooks(v reflect.Value) bool {
	if v.Kind() != reflect.Struct {
		return false
	}
	for i, c := range columnsOf(v.Type()) {
		if c.slot && len(t.hooksIn(v.Field(i))) > 0 {
			return true
		}
	}
	return false
}

func (t *Tables) hookList(hooks []*model.Hook, slot reflect.Type) string {
	exprs := make([]string, len(hooks))
	for i, h := range hooks {
		exprs[i] = t.imports.Hook(h)
	}
	if slot.Kind() == reflect.Slice {
		return t.typeName(slot) + "{" + strings.Join(exprs, ", ") + "}"
	}
	return exprs[0]
}

// inline writes a value on one line. Inside a list, a struct's type is left out.
func (t *Tables) inline(v reflect.Value, typed bool) string {
	prefix := ""
	if typed && (v.Kind() == reflect.Struct || v.Kind() == reflect.Slice || v.Kind() == reflect.Map) {
		prefix = t.typeName(v.Type())
	}
	switch v.Kind() {
	case reflect.String:
		return target.Quote(v.String())
	case reflect.Interface:
		return t.plain(v.Interface())
	case reflect.Pointer:
		if name, ok := t.Names[v.Interface()]; ok {
			return name
		}
		if typed {
			return "&" + t.inline(v.Elem(), true)
		}
		return t.inline(v.Elem(), false)
	case reflect.Struct:
		return prefix + t.inlineStruct(v, nil) + "}"
	case reflect.Slice:
		items := make([]string, v.Len())
		for i := range items {
			items[i] = t.inline(v.Index(i), false)
		}
		return prefix + "{" + strings.Join(items, ", ") + "}"
	case reflect.Map:
		object := v.Interface().(mapping.Object)
		var items []string
		for _, k := range slices.Sorted(maps.Keys(object)) {
			items = append(items, target.Quote(k)+": "+t.plain(object[k]))
		}
		return prefix + "{" + strings.Join(items, ", ") + "}"
	case reflect.Bool:
		return strconv.FormatBool(v.Bool())
	}
	if name, ok := constants[v.Interface()]; ok {
		return "mapping." + name
	}
	return strconv.FormatInt(v.Int(), 10)
}

// plain writes a value of package mapping with its exact type.
func (t *Tables) plain(v any) string {
	switch v := v.(type) {
	case nil:
		return "nil"
	case int64:
		return "int64(" + mapping.Text(v) + ")"
	case float64:
		return "float64(" + mapping.Text(v) + ")"
	}
	return t.inline(reflect.ValueOf(v), true)
}

func (t *Tables) typeName(typ reflect.Type) string {
	switch {
	case typ.PkgPath() != "":
		t.imports.Runtime(strings.TrimPrefix(typ.PkgPath(), templates.RuntimeImport+"/"))
		return typ.String()
	case typ.Kind() == reflect.Slice:
		return "[]" + t.typeName(typ.Elem())
	case typ.Kind() == reflect.Pointer:
		return "*" + t.typeName(typ.Elem())
	case typ.Kind() == reflect.Map:
		t.imports.Runtime("mapping")
		return "mapping.Object"
	case typ.Kind() == reflect.Interface:
		return "any"
	}
	return typ.String()
}
