package mapping

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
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

// CarryJSONKeys moves the keys that the server has added to JSON text from a field's old value to its
// planned one, so that an update does not wipe them. Reserved keys end in neither, as the API refuses them.
func (s *Scope) CarryJSONKeys(f *Field, old, planned any, private *PrivateState) (from, to any) {
	if f.Kind == Block && First(old) != nil && First(planned) != nil {
		have, want := maps.Clone(First(old)), maps.Clone(First(planned))
		for _, child := range f.Fields {
			name := child.Name
			have[name], want[name] = s.Enter(f, 0, want).CarryJSONKeys(child, have[name], want[name], private)
		}
		return []any{have}, []any{want}
	}
	if len(f.JSONKeys) == 0 || IsUnknown(planned) {
		return old, planned
	}
	held, declared := parseObject(cmp.Or(Text(private.Hidden[s.Address(f.Name)]), Text(old))), parseObject(planned)
	if held == nil || declared == nil && !IsEmpty(planned) {
		return old, planned
	}
	reserved := slices.DeleteFunc(slices.Clone(f.JSONKeys), func(rule ServerKey) bool { return !rule.Reserved })
	s.takeServerKeys(reserved, held, declared, "")
	if added := s.takeServerKeys(f.JSONKeys, held, declared, ""); len(added) > 0 {
		Merge(added, declared)
		planned = objectText(added)
	}
	return objectText(held), planned
}
