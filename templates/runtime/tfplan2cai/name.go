package tfplan2cai

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/cai"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// placeholders lists the attributes that a resource's name and id are made from.
func (r *resource) placeholders() []string {
	return mapping.Placeholders(r.def.Name + r.def.Collection + r.def.Mapping.ID)
}

// standsAlone reports whether a resource's asset can be made before the other resources are read.
func (r *resource) standsAlone() bool {
	return r.def.IAM == nil && !slices.ContainsFunc(r.placeholders(), func(name string) bool {
		return mapping.IsUnknown(r.scope.Attrs[name]) && r.arguments.reference(name) != ""
	})
}

// locate settles the placeholders of a resource's name, which its links use too.
func (c *converter) locate(r *resource) {
	if r.located {
		return
	}
	r.located = true
	if r.def.IAM != nil {
		c.locateParent(r)
		return
	}
	s := r.scope
	s.Extra = mapping.Object{}
	names := r.placeholders()
	referred := map[string]bool{}
	for _, name := range names {
		if !mapping.IsUnknown(s.Attrs[name]) {
			continue
		}
		if id := c.referredID(r, name); id != "" {
			s.Attrs[name], referred[name] = id, true
		}
	}
	s.FillParameters()
	for _, name := range append(names, "project", "region", "zone") {
		if text := s.Placeholder(name); referred[name] && s.Fields.Named(name).API != "" {
			// The plan does not say that the argument is the bare reference, so it serves only the name.
			s.Extra[name], s.Attrs[name] = text, mapping.Unknown
		} else if text == "" || mapping.IsUnknown(s.Attrs[name]) {
			s.Extra[name] = cai.Placeholder(r.address, name)
		}
	}
	r.name()
}

// referredID returns the id that the resource which an argument refers to is going to have, or "".
func (c *converter) referredID(r *resource, argument string) string {
	target, attribute := c.referred(r, argument)
	if target == nil || attribute != "id" && attribute != "self_link" && attribute != "name" {
		return ""
	}
	c.locate(target)
	if attribute == "name" {
		return target.shortName
	}
	return target.id
}

// referred returns the resource and attribute that an argument refers to, if there is just one.
func (c *converter) referred(r *resource, argument string) (target *resource, attribute string) {
	ref := r.arguments.reference(argument)
	dot := strings.LastIndexByte(ref, '.')
	if dot < 0 {
		return nil, ""
	}
	return c.byAddress[strings.TrimPrefix(r.module+"."+ref[:dot], ".")], ref[dot+1:]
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
	r.holder = "projects/" + cmp.Or(r.scope.Placeholder("project"), cai.Placeholder(r.address, "project"))
}
