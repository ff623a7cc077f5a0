package tfplan2cai

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/cai"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// locate settles the placeholders of a resource's name, which its links use too.
func (r *resource) locate(find finder) {
	if r.def.IAM != nil {
		r.locateParent(find)
		return
	}
	s := r.scope
	s.Extra = mapping.Object{}
	names := mapping.Placeholders(r.def.Name + r.def.Collection + s.Resource.ID)
	referred := map[string]bool{}
	for _, name := range names {
		if !mapping.IsUnknown(s.Attrs[name]) {
			continue
		}
		if id := r.referredID(name, find); id != "" {
			s.Attrs[name], referred[name] = id, true
		}
	}
	s.FillParameters()
	for _, name := range append(names, "project", "region", "zone") {
		if text := s.Placeholder(name); referred[name] && s.Fields.Named(name).API != "" {
			// The plan does not say that the argument is the bare reference, so it serves only the name.
			s.Extra[name], s.Attrs[name] = text, mapping.Unknown
		} else if text == "" || mapping.IsUnknown(s.Attrs[name]) {
			s.Extra[name] = cai.Placeholder(r.Address, name)
		}
	}
	r.name()
}

// referredID returns the id that the resource which an argument refers to is going to have, or "".
func (r *resource) referredID(argument string, find finder) string {
	target, attribute := r.referred(argument, find)
	if target == nil || attribute != "id" && attribute != "self_link" && attribute != "name" {
		return ""
	}
	if attribute == "name" {
		return target.shortName
	}
	return target.id
}

// referred returns the resource and attribute that an argument refers to, if there is just one.
func (r *resource) referred(argument string, find finder) (target *resource, attribute string) {
	ref := r.arguments.reference(argument)
	dot := strings.LastIndexByte(ref, '.')
	if dot < 0 {
		return nil, ""
	}
	return find(strings.TrimPrefix(r.Module+"."+ref[:dot], ".")), ref[dot+1:]
}

// name sets the resource's names and its holder.
func (r *resource) name() {
	r.path, r.id, r.shortName = r.scope.Render(r.def.Name), r.scope.Render(r.def.Mapping.ID), r.scope.Placeholder("name")
	for _, path := range []string{r.path, r.scope.Render(r.def.Collection)} {
		if steps := strings.Split(path, "/"); len(steps) > 1 && slices.Contains(collections, steps[0]) {
			r.holder = steps[0] + "/" + steps[1]
			return
		}
	}
	r.holder = "projects/" + cmp.Or(r.scope.Placeholder("project"), cai.Placeholder(r.Address, "project"))
}
