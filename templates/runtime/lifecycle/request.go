package lifecycle

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// stepRequest builds one update request. It reads the resource first if the call needs to.
func (r *Run) stepRequest(ctx context.Context, st *step) (*rest.Request, error) {
	call, extra, parentAPI := st.call, mapping.Object{"item": st.item}, ""
	// Outside a list, {{parent}} is the attribute of that name.
	if len(st.fieldChanges) > 0 && st.fieldChanges[0].Parent != nil {
		extra["parent"], parentAPI = st.fieldChanges[0].Parent, st.fieldChanges[0].ParentAPI
	}
	s := r.Scope().With(extra)
	req, err := r.request(s, Endpoint{call.Method, call.Path}, nil)
	if err != nil {
		return nil, err
	}
	var current mapping.Object
	if call.Fingerprint != "" || call.FromCurrent {
		fetch := r.fetchCurrent
		if call.Main && call.FromCurrent && r.Resource.Nested != nil {
			fetch = r.fetchItem
		}
		if current, err = fetch(ctx); err != nil {
			return nil, err
		}
	}

	body := mapping.Object{}
	if call.FromCurrent {
		body = mapping.Copy(current)
	}
	if len(st.parts) == 0 {
		if err := r.putMembers(st, req, &body); err != nil {
			return nil, err
		}
	}
	for _, p := range st.parts {
		if call.FromCurrent && p.place[0] != '?' && p.place != "." {
			mapping.Put(body, p.place, nil)
		}
		put(req, body, p.place, mapping.Known(p.value))
	}
	mapping.Merge(body, mapping.AsObject(rendered(s, call.Body)))
	if fingerprint := mapping.Dig(current, parentAPI+call.FingerprintFrom); call.Fingerprint != "" && fingerprint != nil {
		put(req, body, call.Fingerprint, fingerprint)
	}
	if call.Method != http.MethodDelete {
		req.Body = wrap(call.Wrapper, body)
	}
	if nested := r.Resource.Nested; call.Main && nested != nil && nested.Patch {
		if err := r.patchNested(ctx, req, replaceItem); err != nil {
			return nil, err
		}
	}
	if !call.Sync {
		r.addToken(req)
	}
	// A server would add the same items twice, unless a token tells it that the request is a repeat.
	req.Once = call.Method == http.MethodPost && st.adds() && (call.Sync || r.Resource.IdempotencyToken == "")
	return req, nil
}

// putMembers fills the body of a call that sends its fields as a create does, and names the changed
// ones in the mask.
func (r *Run) putMembers(st *step, req *rest.Request, body *mapping.Object) (err error) {
	s, table := r.Scope(), r.Resource.Mapping
	s.Attrs = mapping.Copy(s.Attrs)
	var fields mapping.Fields
	var changes []*plan.FieldChange
	for _, change := range st.fieldChanges {
		if change.Field.Call != st.call.Name {
			continue
		}
		change = r.asMember(change)
		f := change.Field
		if anyField(mapping.Fields{f}, holdsServerValues) {
			s.Attrs[f.Name] = mapping.Known(change.New)
		}
		if change.Pending {
			s.Attrs[f.Name] = f.OrServerDefault(s.Attrs[f.Name])
			changes = append(changes, change)
		}
		if change.Pending && st.call.Mask && !f.NotInUpdate {
			req.AddMask(maskOf(change)...)
		}
		fields = append(fields, f)
	}
	members, err := s.Body(fields, mapping.ForUpdate)
	if err != nil {
		return err
	}
	if err := r.markRemovals(s, st.call, changes, members, *body); err != nil {
		return err
	}
	if st.call.Main {
		dropUnsent(s.Fields, *body)
	}
	mapping.Merge(*body, members)
	switch {
	case len(fields) == 0 && !st.call.Main:
	case table.UpdateEncoder != nil:
		*body, err = table.UpdateEncoder(s, *body)
	case table.Encoder != nil && st.call.Main:
		*body, err = table.Encoder(s, *body)
	}
	return err
}

func hasJSONKeys(f *mapping.Field) bool { return len(f.JSONKeys) > 0 }

func holdsServerValues(f *mapping.Field) bool {
	return len(f.ServerKeys)+len(f.JSONKeys)+len(f.ServerOwned) > 0
}

// asMember returns a change whose field has the key that the update takes it under. A new name that has
// a key of its own is sent only in a rename.
func (r *Run) asMember(change *plan.FieldChange) *plan.FieldChange {
	if change.Field.UpdateAs == "" {
		return change
	}
	member, f := *change, *change.Field
	member.Field, f.API = &f, f.UpdateAs
	f.NotInUpdate = !change.Pending && slices.Contains(r.Resource.readAddressFields(), change.Field)
	return &member
}

// dropUnsent takes the fields that an update must not have out of an object that was read.
func dropUnsent(fields mapping.Fields, current mapping.Object) {
	for _, f := range fields {
		holder, key := current, f.API
		if i := strings.LastIndex(key, "."); i > 0 {
			holder, key = mapping.AsObject(mapping.Dig(current, key[:i])), key[i+1:]
		}
		if f.NotInUpdate {
			delete(holder, key)
		} else if f.Kind == mapping.Block {
			dropUnsent(f.Fields, mapping.AsObject(holder[key]))
		}
	}
}

// rendered copies a call's constant JSON with its placeholders filled.
func rendered(s *mapping.Scope, v any) any {
	switch v := v.(type) {
	case string:
		// The placeholder of a Boolean, standing alone, stays a Boolean.
		if pieces := mapping.Pieces(v); len(pieces) == 1 {
			if f := s.Fields.Named(pieces[0].Name); f != nil && f.Kind == mapping.Bool {
				return s.Attrs[f.Name] == true
			}
		}
		return s.Render(v)
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = rendered(s, item)
		}
		return out
	case mapping.Object:
		out := make(mapping.Object, len(v))
		for k, item := range v {
			out[k] = rendered(s, item)
		}
		return out
	}
	return v
}
