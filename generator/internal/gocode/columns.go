package gocode

import (
	"iter"
	"reflect"
	"sync"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Values of these types take several lines.
var (
	fieldsType   = reflect.TypeFor[mapping.Fields]()
	resourceType = reflect.TypeFor[*mapping.Resource]()
	callsType    = reflect.TypeFor[[]*lifecycle.Call]()
	rulesType    = reflect.TypeFor[[]*cai.Rule]()
)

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

// setFields yields the fields of a struct that have a value or hooks.
func (t *Tables) setFields(v reflect.Value) iter.Seq2[*column, reflect.Value] {
	return func(yield func(*column, reflect.Value) bool) {
		columns := columnsOf(v.Type())
		for i := range columns {
			c, value := &columns[i], v.Field(i)
			var set bool
			switch {
			case c.slot:
				set = len(t.hooksIn(value)) > 0
			case c.typ == fieldsType:
				set = value.Len() > 0
			default:
				set = !value.IsZero() || t.holdsHooks(value)
			}
			if set && !yield(c, value) {
				return
			}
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
