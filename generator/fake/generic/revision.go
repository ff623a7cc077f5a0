package generic

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// revision is an update being worked out. The request's verb and mask make the changed object, and
// quirks then overrule them.
type revision struct {
	versions
	// carried has the paths of the fields that the request is for, whether or not it holds them.
	carried map[string]bool
	// whole is true if the request is the update of the object itself, and not a call for a part of it.
	whole bool
	mask  []string
}

// versions are four views of an object, or of one item of a list in it.
type versions struct {
	// stored and shown are from before the update, as the server has the object and as a read gives it.
	stored, shown fake.Object
	// sent has the request's values, nulls among them, at their places in the object.
	sent    fake.Object
	changed fake.Object
}

// carry notes that the request is for a field, and so for those in it that are not in a list.
func (rev *revision) carry(r *model.Resource, f *model.Field) {
	if !f.Settable() || f.API == "" || f.Parent == nil && slices.Contains(addressing(r), f.Name) {
		return
	}
	if f.API != mapping.Inline {
		rev.carried[JSONPath(f)] = true
	}
	for _, child := range f.Children {
		if f.Kind == mapping.Block && f.Elem != mapping.Block && len(child.Update) == 0 && !child.NotInUpdate {
			rev.carry(r, child)
		}
	}
}

// obey applies the quirks about updates. It returns why the server refuses the request, if it does.
func (rev *revision) obey(r *model.Resource, behaviour Behaviour) (refusal string) {
	behaviour = behaviour.in(rev.changed)
	usual := behaviour.Whole()
	if usual.OnUpdate == Refused && rev.whole {
		return "the object cannot be updated"
	}
	if usual.OnUpdate == Ignored && rev.whole {
		rev.changed = fake.Clone(rev.stored)
		return ""
	}
	paths := slices.AppendSeq(behaviour.Paths(), maps.Keys(rev.carried))
	slices.Sort(paths)
	var settled []string
	for _, path := range slices.Compact(paths) {
		if slices.ContainsFunc(settled, func(block string) bool { return within(path, block) }) {
			continue
		}
		rule := rev.rule(path, behaviour.Of(path).Joined(), usual)
		// A null, or an empty or missing value that has a rule, is about all that is in it.
		sent, inRequest := lookUp(rev.sent, path)
		isBlank := inRequest && (sent == nil || isEmpty(sent) && rule.OnEmpty != "")
		if isBlank || !inRequest && rule.Omitted == Kept {
			settled = append(settled, path)
		}
		// Once quirks say how updates treat a map, they also say whether it merges.
		isKnown := rule.Omitted != "" || rule.OnNull != "" || rule.OnEmpty != ""
		f := fieldAt(r, path)
		isMap := f != nil && (f.Kind == mapping.Map || f.Kind == mapping.NamedBlocks || HoldsJSON(r, f))
		rev.each(path, func(v versions, rest string) {
			if sent := fake.Child(v.sent, rest); isKnown && sent != nil && (isMap || len(sent) == 0) {
				v.takeWhole(rest, sent)
			}
			if why := cmp.Or(v.obeyRequest(rest, rule), v.obeyFixed(rest, rule)); why != "" {
				refusal = cmp.Or(refusal, path+" "+why)
			}
		})
	}
	return refusal
}

// rule returns what holds for a path in this request: its own quirk, over the resource's.
func (rev *revision) rule(path string, own, usual Quirk) Quirk {
	overlaps := func(masked string) bool { return within(path, masked) || within(masked, path) }
	if rev.mask != nil && !slices.ContainsFunc(rev.mask, overlaps) {
		return Quirk{}
	}
	if !rev.whole && !rev.carriesAround(path) {
		own.Omitted = "" // a call for other fields says nothing about this one
	}
	if !rev.carried[path] || own.OnUpdate != "" {
		return own
	}
	own.OnNull = cmp.Or(own.OnNull, usual.OnNull)
	own.OnEmpty = cmp.Or(own.OnEmpty, usual.OnEmpty)
	// The rule of a block that is left out has decided for the fields in it.
	if block := parentPath(path); !rev.carried[block] || fake.At(rev.sent, block) != nil {
		own.Omitted = cmp.Or(own.Omitted, usual.Omitted)
	}
	return own
}

// carriesAround reports whether the request is for a path, or for a block that holds it.
func (rev *revision) carriesAround(path string) bool {
	return path != "" && (rev.carried[path] || rev.carriesAround(parentPath(path)))
}

func within(path, outer string) bool { return strings.HasPrefix(path+".", outer+".") }

func parentPath(path string) string { return path[:max(strings.LastIndexByte(path, '.'), 0)] }

// each calls a function with the versions that hold a path, and the rest of the path. In a list, items
// go together by their position.
func (v versions) each(path string, call func(v versions, rest string)) {
	for i, c := range path {
		if c != '.' {
			continue
		}
		list := path[:i]
		if _, isList := fake.At(v.changed, list).([]any); !isList {
			continue
		}
		for n, item := range fake.Items(v.changed, list) {
			if changed := fake.AsObject(item); changed != nil {
				inner := versions{itemAt(v.stored, list, n), itemAt(v.shown, list, n), itemAt(v.sent, list, n), changed}
				inner.each(path[i+1:], call)
			}
		}
		return
	}
	call(v, path)
}

func itemAt(object fake.Object, list string, n int) fake.Object {
	if items := fake.Items(object, list); n < len(items) {
		return fake.AsObject(items[n])
	}
	return nil
}

// obeyRequest deals with a value that is left out, null or empty, and with a map that merges.
func (v versions) obeyRequest(path string, rule Quirk) (refusal string) {
	sent, inRequest := lookUp(v.sent, path)
	var outcome string
	switch {
	case !inRequest:
		outcome = rule.Omitted
	case sent == nil:
		outcome, refusal = rule.OnNull, "cannot be null"
	case isEmpty(sent):
		outcome, refusal = rule.OnEmpty, "cannot be empty"
	}
	switch {
	case outcome == Refused:
		return refusal
	case outcome == Kept:
		v.keep(path)
	case outcome == Cleared:
		fake.Set(v.changed, path, nil)
	case rule.Merges && fake.AsObject(sent) != nil:
		entries := unwrap(path, v.stored)
		fake.Merge(entries, fake.Clone(fake.AsObject(sent)))
		fake.Set(v.changed, path, entries)
	}
	return ""
}

// obeyFixed deals with a value that no update changes.
func (v versions) obeyFixed(path string, rule Quirk) (refusal string) {
	sent, inRequest := lookUp(v.sent, path)
	hasOwnRule := !inRequest && rule.Omitted != "" ||
		inRequest && sent == nil && rule.OnNull != "" ||
		sent != nil && isEmpty(sent) && rule.OnEmpty != ""
	// A new item of a list has no value yet that could be changed.
	if rule.OnUpdate == "" || hasOwnRule || v.stored == nil && rule.OnUpdate == Refused {
		return ""
	}
	stored, wanted := fake.At(v.stored, path), fake.At(v.changed, path)
	removes := inRequest && sent == nil && !isEmpty(stored)
	if rule.OnUpdate == Refused && (removes || differs(wanted, stored, fake.At(v.shown, path))) {
		return "cannot be changed"
	}
	v.keep(path)
	return ""
}

// takeWhole stores an object as it was sent, but for its nulls.
func (v versions) takeWhole(path string, sent fake.Object) {
	entries := fake.Object{}
	fake.Merge(entries, fake.Clone(sent))
	fake.Set(v.changed, path, entries)
}

func (v versions) keep(path string) { fake.Set(v.changed, path, fake.At(fake.Clone(v.stored), path)) }

// differs reports whether a value has anything in it that is neither the stored nor the shown one.
func differs(wanted, stored, shown any) bool {
	if entries := fake.AsObject(wanted); entries != nil {
		return slices.ContainsFunc(slices.Collect(maps.Keys(entries)), func(key string) bool {
			return differs(entries[key], fake.AsObject(stored)[key], fake.AsObject(shown)[key])
		})
	}
	if wanted == nil || isEmpty(wanted) && isEmpty(stored) && isEmpty(shown) {
		return false
	}
	return !reflect.DeepEqual(wanted, stored) && !reflect.DeepEqual(wanted, shown)
}
