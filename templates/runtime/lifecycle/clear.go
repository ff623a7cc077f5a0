package lifecycle

import (
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file says outright that a value was removed, for servers that keep what an update leaves out and
// take null for the same.

// putCleared puts in a body what stands for a changed field, if the field has lost its value, or else
// for each field inside it that has.
func putCleared(s *mapping.Scope, f *mapping.Field, old, planned any, body mapping.Object) error {
	serverChooses := f.Output || f.Computed && !f.ClearOnRemoval && f.Unset(planned)
	if !isSentInBlock(f) || serverChooses || mapping.IsUnknown(planned) || f.Unset(old) {
		return nil
	}
	removed := planned == nil || f.Unset(planned) && !f.Nullable
	backToDefault := f.ServerDefault != nil && f.Kind < mapping.Map && mapping.Text(planned) == mapping.Text(f.ServerDefault)
	switch {
	case removed || backToDefault:
		v, clears, err := clearedJSON(s, f, old)
		if clears {
			putAt(body, f, v)
		}
		return err
	case f.SendEmpty && !f.Kind.Nested() && mapping.AsObject(mapping.Dig(body, f.API)) != nil:
		// A server that {} clears takes the object whole, and would store a null for a removed key.
		v, err := s.Expand(f, planned, mapping.ForUpdate)
		putAt(body, f, v)
		return err
	case !isPlainBlock(f):
		return nil
	}
	have, want, block := mapping.First(old), mapping.First(planned), mapping.Object{}
	if sent := mapping.AsObject(mapping.Dig(body, f.API)); sent != nil {
		block = sent
	} else if f.API == mapping.Inline {
		block = body
	}
	for _, child := range f.Fields {
		if len(child.Update) > 0 {
			continue // it has a call of its own
		}
		if err := putCleared(s.Enter(f, 0, want), child, have[child.Name], want[child.Name], block); err != nil {
			return err
		}
	}
	if len(block) > 0 && f.API != mapping.Inline {
		putAt(body, f, block)
	}
	return nil
}

// clearedJSON gives what is sent for a field that has lost its value, if its keys say.
func clearedJSON(s *mapping.Scope, f *mapping.Field, old any) (v any, clears bool, err error) {
	switch {
	case f.ServerDefault != nil:
		v, err = s.Expand(f, f.ServerDefault, mapping.ForUpdate)
		return v, true, err
	case f.Nullable:
		return nil, true, nil
	case isPlainBlock(f):
		return clearedBlock(s, f, mapping.First(old))
	case !f.SendEmpty:
		return nil, false, nil
	}
	if v, err = s.Expand(f, mapping.Zero(f.Kind), mapping.ForUpdate); v != nil && err == nil {
		return v, true, nil
	}
	// A codec gives nothing for empty text, so the zero takes the shape of what was there.
	v, err = s.Expand(f, old, mapping.ForUpdate)
	switch v.(type) {
	case mapping.Object:
		return mapping.Object{}, true, err
	case []any:
		return []any{}, true, err
	}
	return nil, true, err
}

// clearedBlock clears a removed block field by field. That is done if the block has send_empty_value,
// or if each value in it can be cleared and its presence means nothing.
func clearedBlock(s *mapping.Scope, f *mapping.Field, old mapping.Object) (v any, clears bool, err error) {
	block, whole := mapping.Object{}, !f.Present()
	for _, child := range f.Fields {
		if !isSentInBlock(child) || child.Output || child.Unset(old[child.Name]) {
			continue
		}
		v, clears, err := clearedJSON(s.Enter(f, 0, mapping.Object{}), child, old[child.Name])
		if err != nil {
			return nil, false, err
		}
		if clears && !child.Required {
			putAt(block, child, v)
		} else {
			whole = false
		}
	}
	return block, f.SendEmpty || whole && len(block) > 0, nil
}

// isSentInBlock reports whether an update of the object or block around a field has a key for it alone.
func isSentInBlock(f *mapping.Field) bool {
	return f.API != "" && !f.NoWrite && !f.NotInUpdate && f.Elem != mapping.Block
}

// isPlainBlock reports whether a field is one JSON object with a key for each of its own fields.
func isPlainBlock(f *mapping.Field) bool {
	return f.Kind == mapping.Block && f.Expand == nil && f.Elem != mapping.Block
}

// putAt replaces what a body has for a field.
func putAt(body mapping.Object, f *mapping.Field, v any) {
	if f.API == mapping.Inline {
		mapping.Merge(body, mapping.AsObject(v))
	} else {
		mapping.Put(body, f.API, v)
	}
}
