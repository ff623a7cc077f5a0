package synth

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// tries bounds each search for another value.
const tries = 8

// value returns the field's nth value. The picker chooses the fields of any blocks in it.
func (m Maker) value(f *model.Field, n int, pick picker) any {
	switch f.Kind {
	case mapping.Map:
		if whole := mapping.AsObject(m.hint(f, n)); whole != nil {
			return whole
		}
		entries := Config{"team": m.entry(f, n, fmt.Sprint("value-", n+1))}
		if n > 0 {
			entries[fmt.Sprint("key-", n)] = m.entry(f, 0, "added")
		}
		return entries
	case mapping.List, mapping.Block, mapping.Blocks, mapping.NamedBlocks:
		items := make([]any, max(f.MinItems, 1))
		for i := range items {
			if f.Kind == mapping.List {
				items[i] = m.scalar(f, f.Elem, n+i)
			} else {
				items[i] = m.item(f, n+i, pick)
			}
		}
		return items
	}
	// Setting a field to its default would prove little, so such a sequence starts one value later.
	first := m.scalar(f, f.Kind, 0)
	if reflect.DeepEqual(first, f.Default) || reflect.DeepEqual(first, f.ServerDefault) {
		n++
	}
	return m.scalar(f, f.Kind, n)
}

// entry returns the nth value of a map's entries.
func (m Maker) entry(f *model.Field, n int, usual string) any {
	return cmp.Or(m.hint(f, n), any(usual))
}

func (m Maker) hint(f *model.Field, n int) any {
	if m.Hint == nil {
		return nil
	}
	return m.Hint(f, n)
}

// item makes one block. It is empty only if that means something, or nothing can go in it.
func (m Maker) item(f *model.Field, n int, pick picker) Config {
	attrs := m.block(f.Children, n, pick)
	mayBeEmpty := f.KeepEmpty && f.Kind == mapping.Block
	if len(attrs) > 0 || mayBeEmpty {
		return attrs
	}
	if i := slices.IndexFunc(f.Children, m.wanted); i >= 0 {
		attrs[f.Children[i].Name] = m.value(f.Children[i], n, pickNone)
	}
	return attrs
}

func (m Maker) scalar(f *model.Field, kind mapping.Kind, n int) any {
	if v := m.hint(f, n); v != nil {
		return v
	}
	rules := rulesOf(m.Resource, f)
	switch kind {
	case mapping.Bool:
		return n%2 == 0
	case mapping.Int:
		return rules.number(usualNumber(f.Name), n)
	case mapping.Float:
		return float64(n%7+1) / 8
	case mapping.Map:
		return Config{"team": fmt.Sprint("value-", n+1)}
	}
	if len(f.Enum) > 0 {
		meansUnset := func(v string) bool { return v == "" || strings.HasSuffix(v, "UNSPECIFIED") }
		values := slices.DeleteFunc(slices.Clone(f.Enum), meansUnset)
		if len(values) == 0 {
			values = f.Enum
		}
		return values[n%len(values)]
	}
	return rules.fit(m.usualText(f, rules, n), n)
}
