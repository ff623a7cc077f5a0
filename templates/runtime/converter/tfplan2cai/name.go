package tfplan2cai

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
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
		if mapping.IsUnknown(s.Attrs[name]) && r.namesParent(name) {
			referred[name] = r.followReference(name, find)
		}
	}
	r.doubtLinkParts()
	regionUnset := mapping.IsEmpty(s.Attrs["region"])
	s.FillParameters()
	zone := s.Attrs["zone"]
	if regionUnset && (mapping.IsUnknown(zone) || cai.HasPlaceholder(mapping.Text(zone))) {
		// The region is the zone's, whatever the provider's is.
		s.Extra["region"] = cai.Placeholder(r.Address, "region")
		if s.Attrs["region"] != nil {
			s.Attrs["region"] = mapping.Unknown
		}
	}
	for _, name := range append(names, "project", "region", "zone") {
		f, text := s.Fields.Named(name), s.Placeholder(name)
		switch {
		case s.Extra[name] != nil:
		case text == "" || mapping.IsUnknown(s.Attrs[name]):
			s.Extra[name] = r.standIn(name)
		case f != nil && f.API != "" && (referred[name] || cai.HasPlaceholder(text)):
			// The text is not a planned value, so it serves only the name.
			s.Extra[name], s.Attrs[name] = text, mapping.Unknown
		}
	}
	r.name()
}

// namesParent reports whether an attribute of the name stands for another object. A resource's own
// name may refer to one too, but then it is only made from that.
func (r *resource) namesParent(attribute string) bool {
	f, names := r.scope.Fields.Named(attribute), mapping.Placeholders(r.def.Name)
	isLast := len(names) > 0 && names[len(names)-1] == attribute
	return f.Link != "" || !isLast || !strings.HasSuffix(r.def.Name, "}}")
}

// followReference gives an unknown argument the id or name that the resource which it refers to is
// going to have. It reports whether there is one.
func (r *resource) followReference(argument string, find finder) bool {
	target, attribute := r.referred(argument, find)
	if target == nil {
		return false
	}
	text := map[string]string{"id": target.id, "self_link": target.id, "name": target.shortName}[attribute]
	if text == "" {
		return false
	}
	r.scope.Attrs[argument] = text
	r.assumeReference(argument)
	r.borrowStandIns(target)
	return true
}

// doubtLinkParts keeps the provider's settings out of what an unknown parent's path may spell out.
func (r *resource) doubtLinkParts() {
	s := r.scope
	for _, f := range s.Fields {
		if !mapping.IsUnknown(s.Attrs[f.Name]) {
			continue
		}
		for _, name := range linkParts(f) {
			if s.Fields.Named(name) != nil && s.Attrs[name] == nil {
				s.Attrs[name] = mapping.Unknown
			}
		}
	}
}

// linkParts lists the attributes that the provider may take from a field's value.
func linkParts(f *mapping.Field) []string {
	if f.Link == "" || f.API != "" {
		return nil
	}
	return mapping.Placeholders(f.Link)
}

// referred returns the resource and attribute that an argument refers to, if there is just one.
func (r *resource) referred(argument string, find finder) (target *resource, attribute string) {
	ref := r.config.arguments.reference(argument)
	dot := strings.LastIndexByte(ref, '.')
	if dot < 0 {
		return nil, ""
	}
	return find(strings.TrimPrefix(r.Module+"."+ref[:dot], ".")), ref[dot+1:]
}

// name sets the resource's names and its holder.
func (r *resource) name() {
	r.path = cai.FormatName(r.scope, r.def.Name)
	r.id, r.shortName = r.scope.Render(r.def.Mapping.ID), r.scope.Placeholder("name")
	for _, path := range []string{r.path, r.scope.Render(r.def.Collection)} {
		if steps := strings.Split(path, "/"); len(steps) > 1 && slices.Contains(collections, steps[0]) {
			r.holder = steps[0] + "/" + steps[1]
			return
		}
	}
	project := r.scope.Placeholder("project")
	if project == "" {
		project = r.standIn("project")
	}
	r.holder = "projects/" + project
}
