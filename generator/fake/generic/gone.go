package generic

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// view is an object as a read gives it, with the values that address it.
type view struct {
	values values
	object fake.Object
}

func (x *exchange) remove(h hit, in *instance) *fake.Response {
	r := h.resource
	stored := x.store[in.key]
	delete(x.store, in.key)
	x.instances[r] = slices.DeleteFunc(x.instances[r], func(other *instance) bool { return other == in })
	if r.Table.Nested == nil {
		x.deleted[x.prefix+in.values.with(h.values).render(pathOf(r.SelfLink))] = true
	}
	object := x.present(r, stored)
	if gone := x.behaviour(r).Whole().Gone; gone != nil && gone.Field != "" {
		fake.Set(object, gone.Field, gone.valueFor(fieldAt(r, gone.Field)))
		x.remains[r] = append(x.remains[r], view{in.values, object})
	}
	return x.finish(h, object)
}

// valueFor returns the value that marks an object as gone. It is a Boolean or a number if it spells one,
// unless the field, which may be nil, holds text.
func (g *Gone) valueFor(f *model.Field) any {
	var v any
	if json.Unmarshal([]byte(g.Value), &v) != nil || f != nil && f.Kind == mapping.String {
		return g.Value
	}
	switch v.(type) {
	case bool:
		return v
	case float64:
		return json.Number(g.Value)
	}
	return g.Value
}

// marksGone reports whether an object has the value that a deleted one is shown with.
func (b Behaviour) marksGone(object fake.Object) bool {
	gone := b.Whole().Gone
	return gone != nil && gone.Field != "" && fake.Text(object, gone.Field) == gone.Value
}

// shown returns the objects that a request addresses, as a read gives them. Deleted ones come last.
func (x *exchange) shown(h hit) (found []view) {
	for _, in := range x.find(h) {
		found = append(found, view{in.values, x.present(h.resource, x.store[in.key])})
	}
	for _, dead := range x.remains[h.resource] {
		if x.addresses(h, dead.values) {
			found = append(found, view{dead.values, fake.Clone(dead.object)})
		}
	}
	return found
}

// missing answers a request for which there is no object.
func (x *exchange) missing(hits []hit) *fake.Response {
	message := fmt.Sprintf("%s %s: nothing is there", x.Method, x.Path)
	// The closest match says which resource is meant.
	for _, h := range hits {
		gone := x.behaviour(h.resource).Whole().Gone
		asksForObject := h.action == remove || h.action == read && h.resource.Table.Nested == nil
		if h.literal == hits[0].literal && asksForObject && gone != nil && gone.Status != 0 {
			return x.Error(gone.Status, "", cmp.Or(gone.Message, message))
		}
	}
	return x.Error(http.StatusNotFound, "notFound", message)
}
