package mapping

import (
	"fmt"
	"maps"
	"slices"
)

// flattenBlocks reads each object against the prior block that it stands for.
func (s *Scope) flattenBlocks(f *Field, json any, prior []any) (any, error) {
	objects, keys, err := objectsOf(f, json)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", s.Address(f.Name), err)
	}
	if f.Kind == Block && len(objects) == 0 && len(prior) > 0 && f.Select == nil {
		return s.vanished(f, First(prior))
	}
	if filled := f.Filled(prior); len(filled) < len(prior) && len(objects) <= len(filled) {
		return s.aroundBlanks(f, json, prior)
	}
	out := make([]any, len(objects))
	read := func(i int, prior Object) error {
		attrs, err := s.Enter(f, i, prior).flattenBlock(objects[i])
		if err == nil && keys != nil {
			attrs[f.Fields[0].Name] = keys[i]
		}
		out[i] = attrs
		return err
	}
	for i := range objects {
		if f.Orderless() && len(prior) > 0 {
			if err := read(i, nil); err != nil {
				return nil, err
			}
		}
	}
	pairs := s.PairRead(f, out, prior)
	for i, j := range pairs {
		var before Object
		if j >= 0 {
			before = AsObject(prior[j])
		}
		if err := read(i, before); err != nil {
			return nil, err
		}
	}
	if f.Kind == Block && len(prior) == 0 && len(out) > 0 && !f.Present() && blank(f.Fields, First(out)) && len(objects[0]) == 0 {
		return []any{}, nil
	}
	return inOrder(out, pairs), nil
}

// aroundBlanks reads a list whose prior has items with nothing in them. A response may not
// show those, so they keep their places among the items that do.
func (s *Scope) aroundBlanks(f *Field, json any, prior []any) (any, error) {
	read, err := s.flattenBlocks(f, json, f.Filled(prior))
	items := Items(read)
	for i, item := range prior {
		if err == nil && f.blankItem(item) {
			items = slices.Insert(items, min(i, len(items)), item)
		}
	}
	return items, err
}

func (f *Field) blankItem(item any) bool { return !IsUnknown(item) && blank(f.Fields, AsObject(item)) }

// Filled returns a list without the items that a response would not show.
func (f *Field) Filled(items []any) []any {
	if f.Kind != Blocks || f.Present() || !slices.ContainsFunc(items, f.blankItem) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), f.blankItem)
}

// vanished gives the attribute for a block that state has and the response lacks. It stays if
// nothing in it could have come back, since servers drop empty objects.
func (s *Scope) vanished(f *Field, prior Object) (any, error) {
	attrs, err := s.Enter(f, 0, prior).flattenBlock(nil)
	if err != nil {
		return nil, err
	}
	if f.ServerDefault != nil && !s.Same(f, nil, []any{prior}) && blank(f.Fields, attrs) {
		return []any{}, nil
	}
	if f.ServerDefault != nil && s.Same(f, nil, []any{prior}) {
		return []any{prior}, nil
	}
	if f.KeepEmpty && blank(f.Fields, attrs) {
		return []any{}, nil
	}
	return []any{attrs}, nil
}

// PairRead gives, for each block as read, the index of the earlier block that it stands for, or -1.
func (s *Scope) PairRead(f *Field, read, earlier []any) []int {
	return pair(f, len(earlier), len(read), func(j, i int) bool { return s.readsAs(f, read[i], earlier[j]) })
}

// readsAs reports whether an item as read is a prior item, judging by what the API returns.
func (s *Scope) readsAs(f *Field, read, prior any) bool {
	if len(f.KeyedBy) > 0 || f.Hash != nil {
		return s.SameKey(f, read, prior)
	}
	return s.sameFields(f, AsObject(read), AsObject(prior), returned)
}

func returned(f *Field) bool {
	return f.ReadPath() != "" && !slices.ContainsFunc(f.Fields, func(child *Field) bool { return !returned(child) })
}

// blank reports whether a block has nothing but empty values.
func blank(fields Fields, attrs Object) bool {
	return !slices.ContainsFunc(fields, func(f *Field) bool {
		v := attrs[f.Name]
		if f.Kind == Block && !f.Present() {
			return !blank(f.Fields, First(v))
		}
		return !IsEmpty(v) && (f.Kind != Blocks || IsUnknown(v) || len(f.Filled(Items(v))) > 0)
	})
}

// objectsOf returns the JSON objects that a nested field stands for, and the keys of named ones.
func objectsOf(f *Field, json any) (objects []Object, keys []string, err error) {
	items, isList := json.([]any)
	object, isObject := json.(Object)
	switch {
	case json == nil:
		return nil, nil, nil
	case f.Kind == NamedBlocks && isObject:
		keys = slices.Sorted(maps.Keys(object))
		for _, k := range keys {
			objects = append(objects, AsObject(object[k]))
		}
		return objects, keys, nil
	case f.Kind != NamedBlocks && isObject && (f.Kind == Block || f.Elem == 0):
		items = []any{object}
	case !isList || f.Kind == NamedBlocks || f.Kind == Block && f.Elem != Block:
		return nil, nil, fmt.Errorf("expected an object, got %s", shape(json))
	}
	for _, item := range items {
		object, ok := item.(Object)
		if !ok && item != nil {
			return nil, nil, fmt.Errorf("expected an object, got %s", shape(item))
		}
		if selected(f, object) && (len(object) > 0 || f.Kind == Block || f.KeepEmpty) {
			objects = append(objects, object)
		}
	}
	if f.Kind == Block && len(objects) > 1 {
		objects = objects[:1]
	}
	return objects, nil, nil
}

func selected(f *Field, object Object) bool {
	for k, want := range f.Select {
		if have := object[k]; Text(have) != Text(want) && (have != nil || !IsEmpty(want)) {
			return false
		}
	}
	return true
}
