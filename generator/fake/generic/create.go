package generic

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func (x *exchange) create(hits []hit) *fake.Response {
	if hits = only(hits, create); len(hits) == 0 {
		return nil
	}
	// Several definitions may share an address, each for objects of another shape.
	h := slices.MinFunc(hits, func(a, b hit) int {
		fit := func(h hit) int { return misfit(h.resource.Fields, x.payload(h)) }
		return cmp.Or(b.literal-a.literal, fit(a)-fit(b))
	})
	r, object := h.resource, x.payload(h)
	fake.Set(object, r.Table.IdempotencyToken, nil)
	if refusal := x.behaviour(r).admit(object); refusal != "" {
		return x.refuse(refusal)
	}
	known := identity(r, object).with(h.values)
	chosen := x.chooseIDs(h, known)
	address := known.only(addressing(r))
	path := address.render(pathOf(r.SelfLink))
	if len(x.find(h.at(address))) > 0 && len(address) > 0 {
		return x.Error(http.StatusConflict, "alreadyExists", path+" already exists")
	}
	x.made++
	in := &instance{key: x.freeKey(r, path), values: known.only(x.locators(r)), serial: x.made}
	// An address that the server chose need not show the parent, but other requests may.
	for _, name := range h.path.names {
		in.values[name] = known[name]
	}
	x.name(r, object, known, path)
	x.complete(r, object, in.serial)
	x.store[in.key], x.instances[r] = object, append(x.instances[r], in)
	delete(x.deleted, x.prefix+path)
	x.remains[r] = slices.DeleteFunc(x.remains[r], func(dead view) bool { return dead.values.agree(address) })
	return x.created(h, in, chosen)
}

// created answers a create. A chosen id for which the answer has no place goes in a Location header.
func (x *exchange) created(h hit, in *instance, chosen []string) *fake.Response {
	r := h.resource
	object, header := x.show(r, x.store[in.key], true), http.Header{}
	for _, f := range x.unanswered(r, chosen) {
		fake.Set(object, f.API, nil)
		header.Set("Location", x.location(r, in.values, f.Name))
	}
	resp := x.finish(h, object)
	resp.Header = header
	if hook := r.HookIn(&r.Table.Hooks.PreCreate); hook != nil && hook.Builtin == "NewOnlyIf" {
		resp.Status, _ = strconv.Atoi(fake.AsText(hook.Args[0])) // resolving the definition has checked it
	}
	return resp
}

// admit applies the quirks about creates to a new object. It returns why the server refuses it, if it does.
func (b Behaviour) admit(object fake.Object) (refusal string) {
	b = b.in(object)
	for _, path := range b.Paths() {
		rule := b.Of(path).Joined()
		eachHolder(object, path, func(holder fake.Object, key string) {
			if rule.Required && holder[key] == nil {
				refusal = cmp.Or(refusal, path+" is required")
			}
			if rule.OnCreate == Ignored {
				delete(holder, key)
			}
		})
	}
	return refusal
}

// refuse turns down a request as a quirk says.
func (x *exchange) refuse(why string) *fake.Response {
	return x.Error(http.StatusUnprocessableEntity, "invalid", why)
}

// name gives the object the values that came in its address, and at Google its own path as a name.
func (x *exchange) name(r *model.Resource, object fake.Object, known values, path string) {
	for _, f := range r.Fields {
		switch {
		case f.API == "" || fake.At(object, f.API) != nil:
		case f.API == "name" && (known[f.Name] == "" && f.Output || shortened(r, f) && sameName(path, known[f.Name])):
			object["name"] = path
		case known[f.Name] != "":
			fake.Set(object, f.API, x.fromAddress(f, known[f.Name]))
		case f.API == "selfLink":
			object["selfLink"] = known.render(x.product.Version.BaseURL) + path
		}
	}
	// A name that is the user's to leave out stays out.
	optional := func(f *model.Field) bool { return f.API == "name" && f.Optional() && !f.Computed }
	// Outside Google, an object has a name only if a hook is there to read it.
	readsName := func(hook *model.Hook) bool { return hook.Builtin == "IDFromName" }
	hasName := x.isGoogle() || slices.ContainsFunc(r.Hooks, readsName)
	if hasName && object["name"] == nil && !slices.ContainsFunc(r.Fields, optional) {
		object["name"] = path
	}
}

// fromAddress returns a part of the address as a body has it. Google's APIs quote their ids.
func (x *exchange) fromAddress(f *model.Field, text string) any {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && f.Kind == mapping.Int && !x.isGoogle() {
		return n
	}
	return text
}
