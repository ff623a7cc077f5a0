package mapping

import (
	"fmt"
	"maps"
	"slices"
)

// Purpose is the kind of request that attributes are expanded for.
type Purpose int

// The purposes of a body.
const (
	// ForCreate leaves out the items that the server will add.
	ForCreate Purpose = iota
	// ForUpdate sends back the outputs inside blocks, as Magic Modules does.
	ForUpdate
	// ForCall is for a named update call. It leaves outputs out.
	ForCall
)

// CreateBody returns the object that a create request holds, before any wrapper. Unknown values
// are left out.
func (s *Scope) CreateBody() (Object, error) {
	body, err := s.Body(s.Fields, ForCreate)
	if err != nil || s.Resource.Encoder == nil {
		return body, err
	}
	return s.Resource.Encoder(s, body)
}

// Body expands some of the scope's fields into one object.
func (s *Scope) Body(fields Fields, purpose Purpose) (Object, error) {
	body := Object{}
	for _, f := range fields {
		v := s.Attrs[f.Name]
		sendsOutput := purpose == ForUpdate && (s.Outer != nil || f.Call != "")
		if f.API == "" || f.NoWrite || f.IsReadOnly() && !sendsOutput || IsUnknown(v) {
			continue
		}
		if purpose == ForUpdate && f.NotInUpdate {
			continue
		}
		if purpose == ForCreate && len(f.ServerItems) > 0 {
			v = slices.DeleteFunc(slices.Clone(Items(v)), func(item any) bool { return s.IsServerItem(f, item) })
		}
		out, err := s.Expand(f, v, purpose)
		if err != nil {
			return nil, err
		}
		switch {
		case f.Elem == Block:
			s.putSelected(body, f, out)
		case !IsEmpty(out) || s.sendsEmpty(f, v, out, purpose):
			s.put(body, f, out)
		case Dig(body, f.API) == nil && s.sendsUnset(f, purpose):
			Put(body, f.API, s.emptyJSON(f))
		}
	}
	return s.expandFlattened(fields, body)
}

// sendsEmpty reports whether an empty result was asked for in so many words.
func (s *Scope) sendsEmpty(f *Field, v, out any, purpose Purpose) bool {
	switch {
	case out == nil || v == nil:
		return false
	case f.Required:
		return true
	case f.Kind == Block:
		return f.Present() || f.SendEmpty || s.Outer == nil && purpose == ForUpdate
	case f.Kind >= Map:
		return f.Nullable
	}
	return f.SendEmpty || f.Nullable || s.Resource.SendZeros && f.Kind != String
}

// sendsUnset reports whether a field with nothing in it is sent as empty. It follows Magic Modules,
// since its definitions are known to work with those requests.
func (s *Scope) sendsUnset(f *Field, purpose Purpose) bool {
	switch {
	case s.Outer != nil:
		return f.SendEmpty
	case f.Set && purpose == ForUpdate && !f.Output:
		return true
	}
	return f.SendEmpty && f.Kind >= Map
}

// emptyJSON is what is sent for a field with no value. A hook decides what empty text becomes.
func (s *Scope) emptyJSON(f *Field) any {
	switch f.Kind {
	case String:
		if f.Expand == nil {
			break
		}
		if converted, err := f.Expand(s.For(f), ""); err == nil && IsEmpty(converted) {
			return converted
		}
	case Block:
		return nil
	case NamedBlocks:
		return Object{}
	}
	return Zero(f.Kind)
}

// put sets a field's path. Objects merge, since other fields may lie inside this one's.
func (s *Scope) put(body Object, f *Field, out any) {
	if f.API == Inline {
		Merge(body, AsObject(out))
		return
	}
	if have, more := AsObject(Dig(body, f.API)), AsObject(out); have != nil && more != nil {
		Merge(have, more)
		return
	}
	Put(body, f.API, out)
}

// putSelected appends a field's items to a list that it shares with other fields.
func (s *Scope) putSelected(body Object, f *Field, out any) {
	items := Items(out)
	if f.Kind == Block && out != nil {
		items = []any{out}
	}
	if len(items) > 0 {
		Put(body, f.API, append(Items(Dig(body, f.API)), items...))
	}
}

// Expand converts one attribute to JSON. An absent value gives nil.
func (s *Scope) Expand(f *Field, v any, purpose Purpose) (any, error) {
	v = f.Meant(v)
	if f.Kind == Map {
		v = s.WithEntries(f, v)
	}
	if f.Expand != nil {
		if HasUnknown(v) && !f.Kind.Nested() {
			return nil, nil
		}
		out, err := f.Expand(s.For(f), Known(v))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Address(f.Name), err)
		}
		return out, nil
	}
	switch {
	case v == nil || IsUnknown(v):
		return nil, nil
	case f.Kind == Block && First(v) == nil:
		return nil, nil
	case f.Kind == Block:
		return s.ExpandItem(f, 0, First(v), purpose)
	case f.Kind == NamedBlocks:
		return s.expandNamed(f, Items(v), purpose)
	case f.Kind == List || f.Kind == Blocks:
		out := []any{}
		for i, item := range Items(v) {
			json, err := s.ExpandItem(f, i, item, purpose)
			if err != nil {
				return nil, err
			}
			if json != nil {
				out = append(out, json)
			}
		}
		return out, nil
	}
	return s.ExpandItem(f, 0, v, purpose)
}

// ExpandItem converts one item of a list, or one block, to JSON.
func (s *Scope) ExpandItem(f *Field, i int, item any, purpose Purpose) (any, error) {
	switch {
	case IsUnknown(item):
		return nil, nil
	case f.Kind.Nested():
		body, err := s.Enter(f, i, AsObject(item)).Body(f.Fields, purpose)
		for k, v := range f.Select {
			if err == nil && body[k] == nil {
				body[k] = v
			}
		}
		return body, err
	case f.Link != "" && item != nil:
		return s.LinkPath(f.Link, Text(item)), nil
	}
	if entries, ok := item.(Object); ok {
		entries = maps.Clone(entries)
		maps.DeleteFunc(entries, func(_ string, v any) bool { return v == nil || IsUnknown(v) })
		return entries, nil
	}
	return item, nil
}

func (s *Scope) expandNamed(f *Field, items []any, purpose Purpose) (any, error) {
	out, keyField := Object{}, f.Fields[0]
	for i, item := range items {
		attrs := AsObject(item)
		key, err := s.Enter(f, i, attrs).Expand(keyField, attrs[keyField.Name], purpose)
		if err != nil {
			return nil, err
		}
		if key == nil {
			continue
		}
		if _, repeated := out[Text(key)]; repeated {
			return nil, fmt.Errorf("%s has two blocks whose %s is %q", s.Address(f.Name), keyField.Name, key)
		}
		if out[Text(key)], err = s.ExpandItem(f, i, item, purpose); err != nil {
			return nil, err
		}
	}
	return out, nil
}

// WithEntries returns a map's value with the entries that are written as attributes of their own.
func (s *Scope) WithEntries(f *Field, v any) any {
	for _, alias := range s.Fields {
		if alias.EntryOf == nil || alias.EntryOf.Field != f.Name || IsEmpty(s.Attrs[alias.Name]) || IsUnknown(v) {
			continue
		}
		entries := Object{}
		maps.Copy(entries, AsObject(v))
		entries[alias.EntryOf.Key] = s.Attrs[alias.Name]
		v = entries
	}
	return v
}
