package generic

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func (x *exchange) update(h hit, hits []hit, in *instance) *fake.Response {
	r, stored := h.resource, x.store[in.key]
	rev := &revision{
		versions: versions{stored: fake.Clone(stored), shown: x.present(r, stored), sent: fake.Object{}, changed: fake.Clone(stored)},
		carried:  map[string]bool{},
	}
	// Calls may share an address. Each takes its own part of the request.
	var plain []hit
	for _, other := range only(hits, update) {
		switch {
		case other.resource != r || other.literal != h.literal:
		case other.call.Main || len(members(r, other.call)) > 0:
			plain = append(plain, other)
		default:
			x.applyRoutes(other, rev)
		}
	}
	if len(plain) > 0 {
		wrongKeys := func(h hit) int { return misfit(members(r, h.call), x.payload(h)) }
		h = slices.MinFunc(plain, func(a, b hit) int { return wrongKeys(a) - wrongKeys(b) })
		body := asStored(members(r, h.call), x.payload(h))
		if refusal := x.checkMaps(r, body); refusal != nil {
			return refusal
		}
		x.applyMembers(h, rev, body)
	}
	rev.whole = h.call.Main || h.call.Path == pathOf(r.Table.Read.Path)
	if refusal := rev.obey(r, x.behaviour(r)); refusal != "" {
		return x.refuse(refusal)
	}
	object := rev.changed
	if refusal := x.checkFingerprint(h.call, stored, object); refusal != nil {
		return refusal
	}
	if refusal := x.rename(h, in, x.renamed(h, in, object)); refusal != nil {
		return refusal
	}
	x.complete(r, object, in.serial)
	x.store[in.key] = object
	return x.finish(h, x.present(r, object))
}

// renamed returns the parts of an object's address to which an update gives new values.
func (x *exchange) renamed(h hit, in *instance, changed fake.Object) values {
	r, changes := h.resource, values{}
	before := identity(r, x.store[in.key])
	for name, text := range identity(r, changed) {
		if before[name] != "" && text != before[name] && !sameName(text, in.values[name]) {
			changes[name] = text
		}
	}
	// A parameter is in no object, so only the request has its new value.
	for _, f := range members(r, h.call) {
		if text := fake.Text(x.payload(h), f.UpdateAs); f.API == "" && text != "" && in.values[f.Name] != "" {
			changes[f.Name] = text
		}
	}
	return changes
}

// asStored moves each value that an update takes under a key of its own to the key that the object has.
func asStored(fields []*model.Field, body fake.Object) fake.Object {
	moved := fake.Clone(body)
	for _, f := range fields {
		if f.UpdateAs != "" {
			fake.Set(moved, f.UpdateAs, nil)
		}
	}
	for _, f := range fields {
		if v, isSent := lookUp(body, f.UpdateAs); isSent && f.API != "" {
			put(moved, f.API, v)
		}
	}
	return moved
}

// members lists the fields that a call sends as a create does.
func members(r *model.Resource, call *lifecycle.Call) []*model.Field {
	return slices.DeleteFunc(slices.Clone(r.Fields), func(f *model.Field) bool { return f.Call != call.Name || f.NotInUpdate })
}

func (x *exchange) mask() string {
	return cmp.Or(x.Query.Get("updateMask"), x.Query.Get("update_mask"), fake.AsText(x.Body["updateMask"]))
}

// checkMaps refuses a null entry in a map. A request with a mask is protobuf's JSON and not a merge patch.
func (x *exchange) checkMaps(r *model.Resource, body fake.Object) (refusal *fake.Response) {
	visit(r.Fields, body, func(f *model.Field, around fake.Object) {
		for key, v := range fake.Child(around, f.API) {
			if f.Kind == mapping.Map && v == nil && x.mask() != "" {
				refusal = x.Error(http.StatusBadRequest, "badRequest", f.API+"."+key+" is null, and a map's entry cannot be")
			}
		}
	})
	return refusal
}

// applyMembers changes what a mask names. With no mask a PATCH merges, and any other verb replaces
// all the fields that the call is for.
func (x *exchange) applyMembers(h hit, rev *revision, body fake.Object) {
	mask, object := x.mask(), rev.changed
	fields := members(h.resource, h.call)
	for _, f := range fields {
		rev.carry(h.resource, f)
	}
	maps.Copy(rev.sent, fake.Clone(body))
	switch {
	case mask != "" && mask != "*":
		for path := range strings.SplitSeq(mask, ",") {
			if i := slices.IndexFunc(fields, func(f *model.Field) bool { return f.UpdateAs == path }); i >= 0 {
				path = fields[i].API
			}
			path = maskedPath(path, body, object)
			fake.Set(object, path, fake.At(body, path))
			rev.mask = append(rev.mask, path)
		}
	case mask == "" && x.Method == http.MethodPatch:
		if x.product.Table.ProtoJSON {
			clearMaps(fields, object, body)
		}
		fake.Merge(object, body)
	default:
		for _, f := range fields {
			if v := fake.At(body, f.API); v != nil || !slices.Contains(addressing(h.resource), f.Name) {
				fake.Set(object, f.API, v)
			}
		}
		if h.call.Main {
			maps.Copy(object, body)
			maps.DeleteFunc(object, func(_ string, v any) bool { return v == nil })
		}
	}
}

// clearMaps takes out of an object each map that a patch holds, so that merging sets it whole.
func clearMaps(fields []*model.Field, object, patch fake.Object) {
	for _, f := range fields {
		switch sent := fake.Child(patch, f.API); {
		case sent == nil:
		case f.Kind == mapping.Block:
			clearMaps(f.Children, fake.Child(object, f.API), sent)
		default:
			fake.Set(object, f.API, nil)
		}
	}
}

// maskedPath gives the JSON path of a mask's entry, which may be in snake case.
func maskedPath(path string, objects ...fake.Object) string {
	if slices.ContainsFunc(objects, func(object fake.Object) bool { return fake.At(object, path) != nil }) {
		return path
	}
	steps := strings.Split(path, ".")
	for i, step := range steps {
		steps[i] = api.Camel(step)
	}
	return strings.Join(steps, ".")
}

// checkFingerprint refuses a call that lacks the stored fingerprint, and else gives the object a new one.
func (x *exchange) checkFingerprint(call *lifecycle.Call, stored, changed fake.Object) *fake.Response {
	if call.Fingerprint == "" {
		return nil
	}
	sent := fake.Text(x.bodyUnder(call.Wrapper), call.Fingerprint)
	if name, inQuery := strings.CutPrefix(call.Fingerprint, "?"); inQuery {
		sent = x.Query.Get(name)
	}
	// A call for one item of a list sends that item's fingerprint, if it has one.
	if !strings.Contains(call.Path, "{{parent.") && sent != fake.Text(stored, call.FingerprintFrom) {
		return x.Error(http.StatusPreconditionFailed, "conditionNotMet", call.Fingerprint+" is missing or stale")
	}
	fake.Set(changed, call.FingerprintFrom, x.fingerprint())
	return nil
}
