package against

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/synth"
	"github.com/tfloom/tfloom/generator/verify/plugin"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file has the general rules: what is not a difference for any resource. The manual lists each.

// isFormatParameter reports whether a query parameter only asks for the JSON that comes anyway.
func isFormatParameter(name, value string) bool {
	return name == "alt" && value == "json" || name == "prettyPrint"
}

// sameJSON holds the rules for two ways to write one query or body.
func (t *trial) sameJSON(path []string, ours, theirs any) bool {
	if len(path) == 0 {
		return false
	}
	// An idempotency token is random, and only makes a retry safer.
	if r := t.kind.resource; r != nil && strings.Join(path, ".") == strings.TrimPrefix(r.Table.IdempotencyToken, "?") {
		return ours != missing{}
	}
	if isMask(path[len(path)-1]) {
		return len(inOneMask(mismatch{path, ours, theirs})) == 0
	}
	f := t.kind.fieldInJSON(path)
	orderless := f != nil && f.Set || t.isDelta(strings.Join(path, "."))
	return orderless && sameItems(path, ours, theirs, t.sameJSON)
}

// isDelta reports whether a place in a request lists what a map or a set has gained or lost.
func (t *trial) isDelta(place string) bool {
	return slices.ContainsFunc(t.kind.fields, func(f *model.Field) bool {
		return (f.Set || f.Kind == mapping.Map) && slices.ContainsFunc(f.Update, func(route mapping.Route) bool {
			return route.Send != mapping.Whole && strings.TrimPrefix(route.As, "?") == place
		})
	})
}

// sameOrMore is sameJSON that also allows what our request says beyond theirs, where theirs would
// leave a part of the configuration undone.
func (t *trial) sameOrMore(r *request) sameness {
	mergePatch := r.method == http.MethodPatch && r.query["updateMask"] == nil
	var isExtra func(path []string, v any) bool
	isExtra = func(path []string, v any) bool {
		f := t.kind.fieldInJSON(path)
		isEntry := f != nil && !strings.HasSuffix("."+f.API, "."+path[len(path)-1]) && !strings.Contains(f.API, ".")
		switch {
		case v == nil && isEntry:
			return mergePatch && !t.kind.resource.Product.Table.ProtoJSON
		case v == nil:
			return mergePatch && f != nil
		case isZero(v):
			return f != nil && f.Required && !isEntry
		}
		for key, inner := range mapping.AsObject(v) {
			if !isExtra(append(slices.Clip(path), key), inner) {
				return false
			}
		}
		return mapping.AsObject(v) != nil
	}
	return func(path []string, ours, theirs any) bool {
		switch {
		case len(path) == 0:
			return false
		case t.sameJSON(path, ours, theirs):
			return true
		case isMask(path[len(path)-1]):
			return t.completesMask(mismatch{path, ours, theirs})
		case t.kind.isPolicy() && path[len(path)-1] == "etag":
			return theirs == missing{}
		}
		return theirs == missing{} && isExtra(path, ours)
	}
}

// completesMask reports whether our mask is theirs, and also has changes in a block that the block's
// update_mask_fields leave out.
func (t *trial) completesMask(m mismatch) bool {
	ours := maskPaths(m.ours)
	if slices.ContainsFunc(maskPaths(m.theirs), func(path string) bool { return !slices.Contains(ours, path) }) {
		return false
	}
	return !slices.ContainsFunc(inOneMask(m), func(path string) bool {
		f := model.AtJSON(t.kind.fields, path)
		if f == nil || f.Parent == nil {
			return true
		}
		for f.Parent != nil {
			f = f.Parent
		}
		return f.Mask == nil || slices.Contains(f.Mask, path)
	})
}

// standIn returns the request of ours that says more than one of theirs, and is otherwise the same.
// Their server is given that one, so that both servers go on to hold the same object.
func (t *trial) standIn(theirs *request) *request {
	for _, ours := range t.ours.requests {
		if ours.target() != theirs.target() || ours.method == http.MethodGet {
			continue
		}
		if len(contentMismatches(ours, theirs, t.sameJSON)) == 0 {
			return nil
		}
		if len(contentMismatches(ours, theirs, t.sameOrMore(ours))) == 0 {
			return ours
		}
	}
	return nil
}

// sameAttribute holds the rules for state.
func (t *trial) sameAttribute(path []string, ours, theirs any) bool {
	f := model.At(t.kind.fields, strings.Join(path, "."))
	switch {
	case isZero(ours) && isZero(theirs) && (ours == nil || theirs == nil):
		return true // the SDK stores a zero for an attribute that is unset
	case t.importID != "" && slices.Equal(path, []string{"id"}):
		return theirs == t.importID && ours == mapping.Dig(plain(t.theirs.objects[t.item.address].Value), "id")
	case f == nil:
		return false
	case t.importID != "" && f.OwnKeys:
		return isZero(theirs)
	case f.Computed && f.API == "" && len(f.Settings) > 0 && mapping.IsLocation(f.Name):
		return theirs == nil
	}
	return t.bothBlank(path, ours, theirs) || f.Set && sameItems(path, ours, theirs, t.sameAttribute)
}

// bothBlank reports whether two values of a nested field hold only blocks with nothing set in them, or
// none, where the definition gives a block no meaning of its own.
func (t *trial) bothBlank(path []string, a, b any) bool {
	f := model.At(t.kind.fields, strings.Join(path, "."))
	// The path of a block is also that of the object in it.
	isItem := mapping.AsObject(a) != nil || mapping.AsObject(b) != nil
	return f != nil && f.Kind.Nested() && !isItem && isBlank(f, a) && isBlank(f, b)
}

func isBlank(f *model.Field, v any) bool {
	if !f.Kind.Nested() || f.Present() || mapping.IsUnknown(v) {
		return isZero(v) || mapping.IsUnknown(v)
	}
	return all(mapping.Items(v), func(item any) bool {
		return all(f.Children, func(child *model.Field) bool { return isBlank(child, mapping.AsObject(item)[child.Name]) })
	})
}

func isZero(v any) bool {
	switch v := v.(type) {
	case []any:
		return len(v) == 0
	case mapping.Object:
		return len(v) == 0
	}
	return v == nil || v == "" || v == false || v == json.Number("0")
}

// sparesObject reports whether our plan does less than theirs only where theirs has no cause to act:
// for a blank block, or for what an import could not know.
func (t *trial) sparesObject(ours, theirs *plugin.Plan) bool {
	needless := func(path []string) bool {
		f := t.kind.fieldAt(path)
		if f == nil || t.importID == "" {
			return false
		}
		unsetLocation := len(f.Settings) > 0 && mapping.Dig(plain(t.theirs.config.Value), f.Name) == nil
		return f.OwnKeys || unsetLocation || theirs.Action == plugin.Replace && isUnread(f)
	}
	before, after := plain(theirs.Before), plain(theirs.After)
	// The SDK turns the nulls around a change into zeros, and back.
	same := func(path []string, a, b any) bool { return mapping.IsUnknown(b) || isZero(a) && isZero(b) }
	changes := mismatches(nil, before, after, same)
	causes := slices.DeleteFunc(slices.Clone(changes), func(m mismatch) bool {
		return needless(m.path) || t.bothBlank(m.path, m.ours, m.theirs)
	})
	switch {
	case theirs.Action == plugin.Update && ours.Action == plugin.Nothing:
		return len(changes) > 0 && len(causes) == 0
	case theirs.Action == plugin.Replace && ours.Action != plugin.Create:
		return all(theirs.Replacing, func(path string) bool {
			bears := func(m mismatch) bool { return overlap(strings.Join(m.path, "."), path) }
			return !slices.ContainsFunc(causes, bears) && slices.ContainsFunc(changes, bears)
		})
	}
	return false
}

// overlap reports whether one dotted path is another, or leads to it.
func overlap(a, b string) bool {
	return strings.HasPrefix(a+".", b+".") || strings.HasPrefix(b+".", a+".")
}

func isUnread(f *model.Field) bool { return f != nil && (f.ReadPath() == "" || isUnread(f.Parent)) }

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// updatesInVain reports whether we replace the object for a change that their update does not make.
// It tries that update, so the case cannot go on from their object.
func (t *trial) updatesInVain(ctx context.Context) bool {
	ours, s := t.ours.plan, t.theirs
	if ours.Action != plugin.Replace || s.plan.Action != plugin.Update {
		return false
	}
	causes := t.causes(ours)
	var err error
	requests := t.record(s, func() { err = s.apply(ctx, t.item) })
	if _, writes := t.split(s, requests); len(writes) == 0 && err == nil {
		return true
	}
	if err != nil {
		// An update that is sent to the new address finds nothing there.
		return all(causes, func(f *model.Field) bool { return f != nil && synth.Addresses(t.Resource, f) })
	}
	planned := s.plan
	defer func() { s.plan = planned }()
	t.record(s, func() {
		if err = s.refresh(ctx, t.item); err == nil {
			err = s.planItem(ctx, t.item)
		}
	})
	if err != nil || s.plan.Action != plugin.Update {
		return false
	}
	pending := t.causes(s.plan)
	return all(causes, func(f *model.Field) bool {
		return slices.ContainsFunc(pending, func(other *model.Field) bool { return synth.Within(f, other) || synth.Within(other, f) })
	})
}
