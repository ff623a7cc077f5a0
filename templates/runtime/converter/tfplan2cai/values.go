package tfplan2cai

import (
	"fmt"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// marked is a planned value with its parts of the plan's two trees of marks.
type marked struct{ value, unknown, sensitive any }

func (m marked) key(k string) marked {
	step := func(v any) any {
		if v == true {
			return v
		}
		return mapping.AsObject(v)[k]
	}
	return marked{mapping.AsObject(m.value)[k], step(m.unknown), step(m.sensitive)}
}

func (m marked) item(i int) marked {
	step := func(v any) any {
		if items := mapping.Items(v); i < len(items) {
			return items[i]
		}
		return nil
	}
	return marked{step(m.value), step(m.unknown), step(m.sensitive)}
}

// secret reports whether Terraform marks the value as sensitive. It marks a null too, if the schema does.
func (m marked) secret() bool { return m.sensitive == true && m.value != nil }

// reader turns planned values into the attributes of package mapping. A sensitive value becomes an
// unknown one here, so no hook, name or message ever sees it.
type reader struct {
	*gaps
	config  written
	secrets *secrets
	// argument is the top-level attribute that is being read.
	argument string
}

func (r reader) block(fields mapping.Fields, m marked, prefix string) mapping.Object {
	attrs, planned := mapping.Object{}, mapping.AsObject(m.value)
	for _, f := range fields {
		v := r.of(f, prefix).field(f, m.key(f.Name), prefix+f.Name)
		if v == nil && f.Default != nil && len(f.Settings) == 0 {
			// Older plans have null where the provider goes on to send the default.
			if given, listed := planned[f.Name]; listed && given == nil {
				v = f.Default
			}
		}
		if v != nil {
			attrs[f.Name] = v
		}
	}
	for name, v := range planned {
		if v == nil || attrs[name] != nil || prefix == "" && (name == "id" || name == "timeouts") {
			continue
		}
		if fields.Named(name) == nil && !blank(v) {
			r.unmapped = append(r.unmapped, prefix+name)
		}
	}
	for _, f := range fields {
		if f.Labels != nil {
			r.labels(fields, f, m, attrs, prefix)
		}
	}
	return attrs
}

// of returns the reader of a field. What an output lacks is not missing from a request.
func (r reader) of(f *mapping.Field, prefix string) reader {
	if prefix == "" {
		r.argument = f.Name
	}
	if f.Output {
		r.gaps = &gaps{}
	}
	return r
}

func blank(v any) bool {
	empty := true
	mapping.Leaves(v, func(leaf any) { empty = empty && mapping.IsEmpty(leaf) })
	return empty
}

// withholds reports whether a value is marked as sensitive, or is an unmarked copy of one.
func (r reader) withholds(m marked) bool {
	text, _ := m.value.(string)
	return m.secret() || r.secrets.foundIn(text) && !r.config.hasConstant(r.argument, text)
}

func (r reader) field(f *mapping.Field, m marked, path string) any {
	declared := (f.Sensitive || f.WriteOnly) && !f.Kind.Nested()
	switch {
	case m.unknown == true:
		return mapping.Unknown
	case m.value == nil, declared && f.Unset(m.value):
		return nil
	case declared || r.withholds(m):
		r.withheld = append(r.withheld, path)
		return mapping.Unknown
	case f.Kind <= mapping.Map:
		return r.leaf(f.Kind, m, path)
	}
	return r.items(f, m, path)
}

func (r reader) items(f *mapping.Field, m marked, path string) any {
	planned, isList := m.value.([]any)
	if !isList {
		// Providers built on the plugin framework give a single block as an object.
		m = marked{[]any{m.value}, []any{m.unknown}, []any{m.sensitive}}
		planned = mapping.Items(m.value)
	}
	items := make([]any, 0, len(planned))
	for i := range planned {
		item := m.item(i)
		switch {
		case item.unknown == true:
			r.unknown = append(r.unknown, fmt.Sprintf("%s[%d]", path, i))
		case r.withholds(item):
			r.withheld = append(r.withheld, fmt.Sprintf("%s[%d]", path, i))
		case f.Kind.Nested() && (item.value == nil || mapping.AsObject(item.value) != nil):
			items = append(items, r.block(f.Fields, item, path+"."))
		case f.Kind.Nested():
			r.unmapped = append(r.unmapped, path)
		case item.value != nil:
			if v := r.leaf(f.Elem, item, path); v != nil && !mapping.IsUnknown(v) {
				items = append(items, v)
			}
		}
	}
	if len(items) == 0 && len(planned) > 0 {
		return mapping.Unknown
	}
	return items
}

func (r reader) leaf(kind mapping.Kind, m marked, path string) any {
	if _, isMap := m.value.(mapping.Object); isMap && kind == mapping.Map {
		return r.entries(m, path)
	}
	v, err := mapping.Scalar(kind, m.value)
	if err == nil && kind != mapping.Map {
		return v
	}
	if blank(m.value) {
		return nil
	}
	r.unmapped = append(r.unmapped, path)
	return mapping.Unknown
}

// entries reads a map. If a key is sensitive, Terraform marks the whole map, so it does not get here.
func (r reader) entries(m marked, path string) any {
	entries, whole := mapping.Object{}, true
	leaveOut := func(list *[]string, key string) {
		entry := fmt.Sprintf("%s[%q]", path, key)
		if r.secrets.foundIn(key) {
			entry = path + "[*]"
		}
		*list, whole = append(*list, entry), false
	}
	for k, unknown := range mapping.AsObject(m.unknown) {
		if unknown == true {
			leaveOut(&r.unknown, k)
		}
	}
	for k, v := range mapping.AsObject(m.value) {
		switch {
		case v == nil:
		case r.withholds(m.key(k)) || r.secrets.foundIn(k):
			leaveOut(&r.withheld, k)
		default:
			entries[k] = mapping.Text(v)
		}
	}
	if len(entries) == 0 && !whole {
		return mapping.Unknown
	}
	return entries
}
