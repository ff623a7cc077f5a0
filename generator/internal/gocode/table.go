package gocode

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/templates"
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
	v := reflect.ValueOf(pointer).Elem()
	w := &writer{out: target.NewBuffer()}
	defer target.Release(w.out)
	w.Open("&" + t.typeName(v.Type()) + "{")
	t.block(w, v)
	w.Close("}")
	return w.out.String()
}

var constants = map[any]string{
	mapping.String: "String", mapping.Int: "Int", mapping.Float: "Float", mapping.Bool: "Bool", mapping.Map: "Map",
	mapping.List: "List", mapping.Block: "Block", mapping.Blocks: "Blocks", mapping.NamedBlocks: "NamedBlocks",
	mapping.Added: "Added", mapping.Removed: "Removed", mapping.Kept: "Kept", mapping.Union: "Union", mapping.Nothing: "Nothing",
}

// block writes a struct's fields, one a line.
func (t *Tables) block(w *writer, v reflect.Value) {
	for c, value := range t.setFields(v) {
		switch {
		case !c.tall:
			var text bytes.Buffer
			t.field(&text, c, value)
			w.Entry(c.name, text.String())
		case c.typ == resourceType:
			w.Open(c.name + ": &" + t.typeName(resourceType.Elem()) + "{")
			t.block(w, value.Elem())
			w.Close("},")
		default:
			w.Open(c.name + ": " + t.typeName(c.typ) + "{")
			t.rows(w, value)
			w.Close("},")
		}
	}
}

// rows writes one struct a line. A field's own fields follow it, indented.
func (t *Tables) rows(w *writer, list reflect.Value) {
	for i := range list.Len() {
		w.Line("{")
		inner := t.inlineFields(w.out, list.Index(i).Elem())
		if !inner.IsValid() {
			w.out.WriteString("},")
			continue
		}
		w.out.WriteString(", Fields: mapping.Fields{")
		w.depth++
		t.rows(w, inner)
		w.Close("}},")
	}
}

// inlineFields writes a struct's fields on one line. It returns the one that needs lines of its own, if any.
func (t *Tables) inlineFields(out *bytes.Buffer, v reflect.Value) (tall reflect.Value) {
	separator := ""
	for c, value := range t.setFields(v) {
		if c.tall {
			tall = value
			continue
		}
		out.WriteString(separator)
		out.WriteString(c.name)
		out.WriteString(": ")
		t.field(out, c, value)
		separator = ", "
	}
	return tall
}

// field writes the value of a struct's field on one line.
func (t *Tables) field(out *bytes.Buffer, c *column, value reflect.Value) {
	if !c.slot {
		t.inline(out, value, true)
		return
	}
	var exprs []string
	for _, h := range t.hooksIn(value) {
		exprs = append(exprs, t.imports.Hook(h))
	}
	if c.typ.Kind() == reflect.Slice {
		out.WriteString(t.typeName(c.typ) + "{" + strings.Join(exprs, ", ") + "}")
	} else {
		out.WriteString(exprs[0])
	}
}

// inline writes a value on one line. Inside a list, a struct's type is left out.
func (t *Tables) inline(out *bytes.Buffer, v reflect.Value, typed bool) {
	switch v.Kind() {
	case reflect.String:
		target.WriteQuoted(out, v.String())
	case reflect.Bool:
		out.WriteString(strconv.FormatBool(v.Bool()))
	case reflect.Interface:
		t.plain(out, v.Interface())
	case reflect.Pointer:
		if name, ok := t.Names[v.Interface()]; ok {
			out.WriteString(name)
			return
		}
		if typed {
			out.WriteByte('&')
		}
		t.inline(out, v.Elem(), typed)
	case reflect.Struct, reflect.Slice, reflect.Map:
		if typed {
			out.WriteString(t.typeName(v.Type()))
		}
		out.WriteByte('{')
		t.items(out, v)
		out.WriteByte('}')
	default:
		if name, ok := constants[v.Interface()]; ok {
			out.WriteString("mapping.")
			out.WriteString(name)
		} else {
			out.WriteString(strconv.FormatInt(v.Int(), 10))
		}
	}
}

// items writes what goes between the braces of a struct, slice or map.
func (t *Tables) items(out *bytes.Buffer, v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		t.inlineFields(out, v)
	case reflect.Slice:
		for i := range v.Len() {
			if i > 0 {
				out.WriteString(", ")
			}
			t.inline(out, v.Index(i), false)
		}
	default:
		object := v.Interface().(mapping.Object)
		for i, key := range slices.Sorted(maps.Keys(object)) {
			if i > 0 {
				out.WriteString(", ")
			}
			target.WriteQuoted(out, key)
			out.WriteString(": ")
			t.plain(out, object[key])
		}
	}
}

// plain writes a value of package mapping with its exact type.
func (t *Tables) plain(out *bytes.Buffer, v any) {
	switch v := v.(type) {
	case nil:
		out.WriteString("nil")
	case int64:
		out.WriteString("int64(" + mapping.Text(v) + ")")
	case float64:
		out.WriteString("float64(" + mapping.Text(v) + ")")
	default:
		t.inline(out, reflect.ValueOf(v), true)
	}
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
