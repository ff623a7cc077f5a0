package against

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// The rule files have the general rules: what is not a difference for any resource. The manual lists each.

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
		f := t.kind.fieldInJSON(path)
		if f != nil && onlyMarks(f, ours) {
			return theirs == missing{} || theirs == nil && isZero(ours)
		}
		return theirs == missing{} && isExtra(path, ours)
	}
}

// onlyMarks reports whether the JSON of a single block has no value in it, but only what
// send_empty_value and allow_empty_object add. The SDK takes a block that is written so for none.
func onlyMarks(block *model.Field, v any) bool {
	if block.Kind != mapping.Block || mapping.AsObject(v) == nil {
		return false
	}
	if isZero(v) {
		return block.SendEmpty || block.KeepEmpty
	}
	for key, inner := range mapping.AsObject(v) {
		f := model.AtJSON(block.Children, key)
		if f == nil {
			return false
		}
		isMark := isZero(inner) && (f.SendEmpty || f.KeepEmpty)
		if !isMark && !onlyMarks(f, inner) {
			return false
		}
	}
	return true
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
