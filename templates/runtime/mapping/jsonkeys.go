package mapping

import (
	"encoding/json"
	"strings"
)

// This file deals with the keys that a server adds inside a field of JSON text.

// parseObject returns the object that text spells, or nil.
func parseObject(text any) Object {
	var object Object
	decoder := json.NewDecoder(strings.NewReader(Text(text)))
	decoder.UseNumber()
	if !json.Valid([]byte(Text(text))) || decoder.Decode(&object) != nil {
		return nil
	}
	return object
}

func objectText(object Object) string {
	text, _ := json.Marshal(object) // it came from JSON
	return string(text)
}

// takeServerKeys removes from an object the keys that the server adds and that declared lacks, and
// returns them. A key of an inner object goes by its dotted path.
func (s *Scope) takeServerKeys(rules []ServerKey, object, declared Object, prefix string) Object {
	taken := Object{}
	for key, v := range object {
		written, isDeclared := declared[key]
		if !isDeclared && s.ruleFor(rules, prefix+key, Text(v)) != nil {
			taken[key] = v
			delete(object, key)
		} else if inner := s.takeServerKeys(rules, AsObject(v), AsObject(written), prefix+key+"."); len(inner) > 0 {
			taken[key] = inner
			if !isDeclared && IsEmpty(v) {
				delete(object, key)
			}
		}
	}
	return taken
}

// comparableJSON gives a value that the server holds and a configured one in the same spelling, without
// the server's keys that the configuration lacks.
func (s *Scope) comparableJSON(f *Field, state, config any) (have, want any) {
	held, declared := parseObject(state), parseObject(config)
	isOtherText := held == nil && !IsEmpty(state) || declared == nil && !IsEmpty(config)
	if isOtherText {
		return state, config
	}
	s.takeServerKeys(f.JSONKeys, held, declared, "")
	return objectText(Copy(held)), objectText(Copy(declared))
}

// jsonKeys takes the server's keys out of JSON text. Private state keeps the text whole.
func (h hider) jsonKeys(s *Scope, f *Field, before any) {
	whole := s.Attrs[f.Name]
	own := parseObject(whole)
	if len(s.takeServerKeys(f.JSONKeys, own, parseObject(before), "")) > 0 {
		h.private.Hidden[s.Address(f.Name)], s.Attrs[f.Name] = whole, objectText(own)
	}
	if own != nil && len(own) == 0 && f.Unset(before) && !f.Computed {
		s.Attrs[f.Name] = before
	}
}

// WithJSONKeys returns a field's value with the keys that the server has added to JSON text in it, so that
// an update does not wipe them. Reserved keys are left out, as the API refuses them.
func (s *Scope) WithJSONKeys(f *Field, v any, private *PrivateState) any {
	if block := First(v); f.Kind == Block && block != nil {
		inner, carried := s.Enter(f, 0, block), Object{}
		for _, child := range f.Fields {
			carried[child.Name] = inner.WithJSONKeys(child, block[child.Name], private)
		}
		return []any{carried}
	}
	if len(f.JSONKeys) == 0 || IsUnknown(v) {
		return v
	}
	held, declared := parseObject(private.Hidden[s.Address(f.Name)]), parseObject(v)
	for _, rule := range f.JSONKeys {
		if rule.Reserved {
			s.takeServerKeys([]ServerKey{rule}, held, nil, "")
		}
	}
	added := s.takeServerKeys(f.JSONKeys, held, declared, "")
	if len(added) == 0 || declared == nil && !IsEmpty(v) {
		return v
	}
	Merge(added, declared)
	return objectText(added)
}
