package generic

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// addressing lists the placeholders that tell one object from another.
func addressing(r *model.Resource) []string {
	names := mapping.Placeholders(r.Table.Read.Path)
	if r.Table.Nested != nil {
		names = append(names, r.Table.Nested.Identity...)
	}
	return names
}

// identity returns the addressing values that a body holds.
func identity(r *model.Resource, body fake.Object) values {
	found := values{}
	for _, name := range addressing(r) {
		if f := model.Named(r.Fields, name); f != nil && f.API != "" && fake.Text(body, f.API) != "" {
			found[name] = fake.Text(body, f.API)
		}
	}
	return found
}

// misfit counts the keys of a body that none of the fields has.
func misfit(fields []*model.Field, body fake.Object) (n int) {
	for key := range body {
		if !slices.ContainsFunc(fields, func(f *model.Field) bool { return f.API == key || strings.HasPrefix(f.API, key+".") }) {
			n++
		}
	}
	return n
}

// payload returns the object that a request carries. A hook may have put it under its own name.
func (x *exchange) payload(r *model.Resource, wrapper string) fake.Object {
	body := unwrap(wrapper, x.Body)
	for key, v := range body {
		if strings.EqualFold(key, r.Name) && fake.AsObject(v) != nil && misfit(r.Fields, fake.Object{key: v}) > 0 {
			return fake.AsObject(v)
		}
	}
	return body
}

func (x *exchange) create(hits []hit) *fake.Response {
	if hits = only(hits, create); len(hits) == 0 {
		return nil
	}
	// Several definitions may share an address, each for objects of another shape.
	h := slices.MinFunc(hits, func(a, b hit) int {
		fit := func(r *model.Resource) int { return misfit(r.Fields, x.payload(r, r.Table.RequestWrapper)) }
		return cmp.Or(b.literal-a.literal, fit(a.resource)-fit(b.resource))
	})
	r := h.resource
	object := x.payload(r, r.Table.RequestWrapper)
	fake.Set(object, r.Table.IdempotencyToken, nil)
	if refusal := x.behaviour(r).admit(object); refusal != "" {
		return x.refuse(refusal)
	}
	known := identity(r, object).with(h.values)
	x.chooseIDs(h, known)
	x.made++
	in := &instance{values: values{}, serial: x.made}
	for _, name := range addressing(r) {
		if v, ok := known[name]; ok {
			in.values[name] = v
		}
	}
	path := in.values.render(pathOf(r.SelfLink))
	if len(x.find(hit{h.route, in.values})) > 0 && len(in.values) > 0 {
		return x.Error(http.StatusConflict, "alreadyExists", path+" already exists")
	}
	// An address that the server chose need not show the parent, but other requests may.
	for _, name := range h.path.names {
		in.values[name] = known[name]
	}
	in.key = x.freeKey(r, path)
	x.name(r, object, known, path)
	x.complete(r, object, in.serial)
	x.store[in.key], x.instances[r] = object, append(x.instances[r], in)
	delete(x.deleted, x.prefix+path)
	x.remains[r] = slices.DeleteFunc(x.remains[r], func(dead view) bool { return dead.values.agree(in.values) })
	return x.finish(h, x.show(r, object, true))
}

// freeKey returns the place in the store for an object at a path. Items of a list share their parent's path.
func (x *exchange) freeKey(r *model.Resource, path string) string {
	key := x.Request.API + "/" + path
	if x.store[key] != nil || r.Table.Nested != nil {
		key += fmt.Sprint("#", x.next())
	}
	return key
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

// firstID is where the numbers that the server chooses start.
const firstID = 1000

var versionSegment = regexp.MustCompile(`^v\d\w*/$`)

// chooseIDs makes up the parts of the address that the request leaves to the server.
func (x *exchange) chooseIDs(h hit, known values) {
	r := h.resource
	for _, name := range addressing(r) {
		f := model.Named(r.Fields, name)
		if known[name] != "" || f == nil || f.API == "" {
			continue
		}
		if !f.Output && !f.Computed && !x.behaviour(r).Of(f.API).Joined().Chosen {
			continue
		}
		id := fmt.Sprint(firstID + x.next())
		version, _, _ := strings.Cut(mapping.PlainPlaceholders(r.SelfLink), mapping.Piece{Name: name}.String())
		if collection, whole := strings.CutPrefix(pathOf(r.Table.Create.Path), version); whole && (version == "" || versionSegment.MatchString(version)) {
			// The value is the whole path after the version, and ends in the id that the client asked for.
			for _, param := range slices.Sorted(maps.Keys(h.query)) {
				if strings.HasSuffix(strings.ToLower(param), "id") {
					id = cmp.Or(x.Query.Get(param), id)
				}
			}
			if r.Table.Create.Method == http.MethodPatch {
				id = "" // a PATCH goes to the object itself
			}
			id = strings.TrimSuffix(strings.TrimSuffix(known.render(collection), "/")+"/"+id, "/")
		}
		known[name] = id
	}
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
