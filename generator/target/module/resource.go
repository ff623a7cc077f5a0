package module

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// resource is one resource block of a variant.
type resource struct {
	name   string
	pos    api.Pos
	model  *model.Resource
	inputs inputs
	// key is the field that takes each entry's key. It is nil for a single object.
	key *input
	// alone has the inputs that are common to all entries, as their variables take them.
	alone inputs
	// renamed is true if a replacement gets a new name, and is made first.
	renamed bool
	ignored []string
	// inherits has the inputs that take the shared values of another resource.
	inherits []inheritance
}

func (res *resource) address() string { return res.model.Type + "." + res.name }

// result is an output of a variant.
type result struct {
	name      string
	pos       api.Pos
	of        *resource
	field     *model.Field
	sensitive bool
}

// revisionInput lets a caller force a new name.
const revisionInput = "revision"

// resource resolves a resource from its declaration and what features add to it.
func (r *resolver) resource(v *variant, parts []*api.ModuleResource) {
	first := parts[0]
	res := &resource{name: first.Name, pos: first.At("name"), model: r.find(v, first)}
	if res.model == nil {
		return
	}
	res.inputs = append(newInputs(res.model.Fields), timeouts(res.model))
	for _, part := range parts {
		if part != first && (part.Has("type") || part.Has("each")) {
			r.Errorf(part.Pos, "a feature cannot change the type or the each of %s", res.name)
		}
		r.apply(v, res, part)
	}
	if first.Each != "" && !r.key(res, first) {
		return
	}
	for _, part := range parts {
		r.common(res, part)
	}
	if i := slices.IndexFunc(parts, func(part *api.ModuleResource) bool { return part.CreateBeforeDestroy }); i >= 0 {
		r.rename(res, parts[i].At("create_before_destroy"))
	}
	v.resources = append(v.resources, res)
}

// timeouts has no defaults, so that the provider's own hold.
func timeouts(res *model.Resource) *input {
	var actions inputs
	for _, action := range []string{"create", "update", "delete"} {
		if action != "update" || res.Timeouts.Update > 0 {
			actions = append(actions, extra(action, mapping.String, "The time allowed to "+action+" it, such as `90m`. Default: the provider's."))
		}
	}
	return extra("timeouts", mapping.Block, "Time limits in place of the provider's own.", actions...)
}

func (r *resolver) key(res *resource, def *api.ModuleResource) (ok bool) {
	trail := r.locate(res, def.Each, def.At("each"), "each")
	if len(trail) != 1 || trail[0].Kind != mapping.String {
		r.Errorf(def.At("each"), "each must name a top-level string that every variant of %s can set", res.name)
		return false
	}
	res.key = trail[0]
	res.key.fixed = "each.key"
	return true
}

// common takes fields out of the entries, and gives each a variable.
func (r *resolver) common(res *resource, def *api.ModuleResource) {
	for _, path := range def.Common {
		trail := r.locate(res, path, def.At("common"), "common")
		switch {
		case trail == nil:
		case res.key == nil || len(trail) > 1 || trail[0].Kind.Nested() || trail[0].fixed != "":
			r.Errorf(def.At("common"), "common needs a resource with each, and %s must be a top-level input that is not a block", path)
		default:
			alone := *trail[0]
			res.alone = append(res.alone, &alone)
			trail[0].fixed, trail[0].given = "var."+res.variableName(&alone), true
		}
	}
}

func (r *resolver) rename(res *resource, pos api.Pos) {
	if res.key == nil || res.inputs.named(revisionInput) != nil {
		r.Errorf(pos, "create_before_destroy needs a resource with each, and without a field named %s", revisionInput)
		return
	}
	revision := extra(revisionInput, mapping.String, "Any text. Changing it replaces the object under a new name.")
	revision.own, revision.ForceNew = true, true
	res.inputs, res.renamed = append(res.inputs, revision), true
	res.key.fixed = "local." + res.name + "_names[each.key]"
}

func (r *resolver) apply(v *variant, res *resource, def *api.ModuleResource) {
	for _, path := range def.Exclude {
		r.exclude(res, path, def.At("exclude"))
	}
	for _, path := range slices.Sorted(maps.Keys(def.Set)) {
		if in, text := r.value(res, path, def.Set[path], "set"); in != nil && in.Kind.Nested() {
			r.Errorf(def.Set[path].Pos, "set cannot take the block %s; name the fields in it, as %[1]s.FIELD", path)
		} else if in != nil {
			in.fixed, in.given = text, true
		}
	}
	for _, path := range slices.Sorted(maps.Keys(def.Defaults)) {
		if in, text := r.value(res, path, def.Defaults[path], "defaults"); in != nil {
			in.fallback = text
		}
	}
	for _, path := range slices.Sorted(maps.Keys(def.From)) {
		trail := r.locate(res, path, def.At("from"), "from")
		switch {
		case trail == nil:
		case namesSharedValues(def.From[path]):
			res.inherits = append(res.inherits, inheritance{trail, def.From[path], def.At("from")})
		default:
			r.link(v, trail, def.From[path], def.At("from"))
		}
	}
	for _, path := range def.IgnoreChanges {
		if f := r.attribute(res, path, def.At("ignore_changes"), "ignore_changes"); f != nil {
			res.ignored = append(res.ignored, traversal(f))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(def.Outputs)) {
		if f := r.attribute(res, def.Outputs[name], def.At("outputs"), "outputs"); f != nil {
			out := &result{name: name, pos: def.At("outputs"), of: res, field: f}
			for inner := range model.Walk([]*model.Field{f}) {
				out.sensitive = out.sensitive || inner.Sensitive
			}
			v.outputs = append(v.outputs, out)
		}
	}
}

func (r *resolver) exclude(res *resource, path string, pos api.Pos) {
	trail := r.locate(res, path, pos, "exclude")
	if trail == nil {
		return
	}
	in, siblings := trail[len(trail)-1], &res.inputs
	if len(trail) > 1 {
		siblings = &trail[len(trail)-2].inside
	}
	if in.Required {
		r.Errorf(pos, "exclude names %s, which is required; give it a value under set or from", path)
	}
	*siblings = slices.DeleteFunc(*siblings, func(other *input) bool { return other == in })
}

// value finds the input that a value is for, makes sure that its blocks are written, and returns
// the value in HCL.
func (r *resolver) value(res *resource, path string, value *api.Value, key string) (*input, string) {
	trail := r.locate(res, path, value.Pos, key)
	if trail == nil {
		return nil, ""
	}
	in := imply(trail)
	text, err := literal(in, whole, value.Node)
	if err != nil {
		r.Errorf(value.Pos, "%s: %v", key, err)
	}
	return in, text
}

// imply marks the single blocks around the last input of a trail, and returns that input.
func imply(trail inputs) *input {
	for _, block := range slices.Backward(trail[:len(trail)-1]) {
		if block.many() {
			break
		}
		block.implied = true
	}
	return trail[len(trail)-1]
}

func (r *resolver) link(v *variant, trail inputs, ref string, pos api.Pos) {
	name, path, _ := strings.Cut(ref, ".")
	i := slices.IndexFunc(v.resources, func(other *resource) bool { return other.name == name && other.key == nil })
	if i < 0 {
		r.Errorf(pos, "from names %q, which does not start with an earlier resource that has no each", ref)
		return
	}
	f, in := r.attribute(v.resources[i], path, pos, "from"), imply(trail)
	if f != nil && (f.Kind != in.Kind || f.Kind.Nested()) {
		r.Errorf(pos, "from cannot put %s in %s: they must have the same type, and not be blocks", ref, in.Path())
	} else if f != nil {
		in.fixed, in.given = v.resources[i].address()+"[0]."+traversal(f), false
	}
}

// locate returns the trail to an input, or nil.
func (r *resolver) locate(res *resource, path string, pos api.Pos, key string) inputs {
	trail := res.inputs.trail(path)
	if trail != nil {
		return trail
	}
	// To exclude what is already left out does no harm.
	if f := r.field(res, path, pos, key); f != nil && (key != "exclude" || !f.Settable()) {
		r.Errorf(pos, "%s names %s, which is an output, is write-only or is excluded", key, path)
	}
	return nil
}

// field returns a resource's field. One that only another version has gives nil and no error, so
// that all variants can share a declaration.
func (r *resolver) field(res *resource, path string, pos api.Pos, key string) *model.Field {
	if f := model.At(res.model.Fields, path); f != nil {
		return f
	}
	for _, v := range r.def.Variants {
		for other := range r.in.ModelAt(cmp.Or(v.Version, r.in.Downstream.Version)).Resources() {
			if other.Type == res.model.Type && model.At(other.Fields, path) != nil {
				return nil
			}
		}
	}
	var known []string
	for f := range model.Walk(res.model.Fields) {
		known = append(known, f.Path())
	}
	r.Errorf(pos, "%s names %s, which is not a field of %s%s", key, path, res.model.Type, api.Suggest(path, known))
	return nil
}

// attribute is field for what an expression reads: the id too, and nothing inside a list.
func (r *resolver) attribute(res *resource, path string, pos api.Pos, key string) *model.Field {
	if path == "id" && model.Named(res.model.Fields, path) == nil {
		return extra(path, mapping.String, "The id that Terraform knows it by.").Field
	}
	f := r.field(res, path, pos, key)
	for at := f; at != nil && at.Parent != nil; at = at.Parent {
		if at.Parent.Kind != mapping.Block {
			r.Errorf(pos, "%s names %s, which is inside the list %s; name the list", key, path, at.Parent.Path())
			return nil
		}
	}
	return f
}

// traversal is a field's path in HCL, as in a[0].b.
func traversal(f *model.Field) string { return strings.ReplaceAll(f.Path(), ".", "[0].") }
