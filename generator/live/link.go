package live

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/advice"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// link is a field that holds an attribute of another object, which must therefore be made first.
type link struct {
	field     *model.Field
	parent    *model.Resource
	attribute string
	inAddress bool
}

// links finds what each field refers to: by its advice, or else by the resource's address, or else by its
// name. A field whose advice has values refers to objects that exist.
func (s *Session) links(r *model.Resource) []link {
	entries, _ := advice.Load(s.opts.Project, r, false) // Guide reports its mistakes
	byAddress, address := parentsInAddress(r), AddressFields(r)
	var links []link
	for f := range model.Walk(r.Fields) {
		entry := entries[f]
		mayBeName := slices.Contains([]mapping.Kind{mapping.String, mapping.Int}, cmp.Or(f.Elem, f.Kind)) && len(f.Enum) == 0
		if !mayBeName || !synth.Ordinary(r, f) || advice.HoldsJSON(r, f) || len(entry.Values) > 0 {
			continue
		}
		l, found := byAddress[f]
		if parent, attribute := entry.Origin(r.Product); parent != nil {
			l = link{parent: parent, attribute: attribute.Name}
		} else if !found && !isOwnName(r, f) {
			l = parentByName(r, f)
		}
		if l.parent != nil && l.parent != r {
			l.field, l.inAddress = f, slices.Contains(address, f)
			links = append(links, l)
		}
	}
	return links
}

// isOwnName reports whether a field names the object in its body. One that is only in the address may name
// another, as a member's does.
func isOwnName(r *model.Resource, f *model.Field) bool {
	return f.Field == r.Table.OwnName() && f.API != ""
}

// Parents lists the resources whose objects are made for one of r.
func (s *Session) Parents(r *model.Resource) (parents []*model.Resource) {
	for _, l := range s.links(r) {
		parents = append(parents, l.parent)
	}
	return parents
}

// RefersToParent reports whether a field's values are taken from other objects.
func (s *Session) RefersToParent(r *model.Resource, f *model.Field) bool {
	return slices.ContainsFunc(s.links(r), func(l link) bool { return l.field == f })
}

// parentsInAddress finds the resources whose addresses start r's, as repos/{{owner}}/{{name}} starts
// repos/{{owner}}/{{repo}}/labels. Each placeholder is taken from the longest that has it.
func parentsInAddress(r *model.Resource) map[*model.Field]link {
	links, longest := map[*model.Field]link{}, map[*model.Field]int{}
	for _, parent := range r.Product.Resources {
		start := segmentsOf(parent.Table.Read.Path)
		if parent.Table.Nested != nil {
			start = segmentsOf(parent.Table.Delete.Path)
		}
		for _, path := range []string{r.Table.Create.Path, r.Table.Read.Path} {
			for own, theirs := range alignPlaceholders(segmentsOf(path), start) {
				f := model.Named(r.Fields, own)
				if f != nil && parent != r && !parent.IAMOnly && len(start) > longest[f] {
					links[f], longest[f] = link{parent: parent, attribute: theirs}, len(start)
				}
			}
		}
	}
	return links
}

func segmentsOf(template string) []string {
	path, _, _ := strings.Cut(template, "?")
	return strings.Split(strings.Trim(path, "/"), "/")
}

// alignPlaceholders pairs a path's placeholders with those of a shorter one that starts it and ends in a
// placeholder. It gives nil for any other.
func alignPlaceholders(path, start []string) map[string]string {
	if len(start) >= len(path) || len(mapping.Placeholders(start[len(start)-1])) == 0 {
		return nil
	}
	pairs := map[string]string{}
	for i, segment := range start {
		if mapping.FillAll(segment, "*") != mapping.FillAll(path[i], "*") {
			return nil
		}
		for j, name := range mapping.Placeholders(segment) {
			pairs[mapping.Placeholders(path[i])[j]] = name
		}
	}
	return pairs
}

// parentByName takes vhost, flow_id, allowed_teams or username, say, to name an object of the resource that is
// so called. So does a ResourceRef.
func parentByName(r *model.Resource, f *model.Field) link {
	for _, parent := range r.Product.Resources {
		isRef := f.Def != nil && (f.Def.Resource == parent.Name || f.Def.ItemType != nil && f.Def.ItemType.Resource == parent.Name)
		_, rest, named := strings.Cut("_"+f.Name, "_"+api.Snake(parent.Name))
		rest = strings.TrimSuffix(strings.TrimPrefix(rest, "_"), "s")
		if parent.IAMOnly || !isRef && (!named || !slices.Contains([]string{"", "id", "name"}, rest)) {
			continue
		}
		candidates := []string{f.Name, rest}
		if own := parent.Table.OwnName(); own != nil {
			candidates = append(candidates, own.Name)
		}
		for _, name := range append(candidates, "name") {
			attribute := model.Named(parent.Fields, name)
			if attribute != nil && (attribute.Kind == f.Kind || attribute.Kind == f.Elem) {
				return link{parent: parent, attribute: name}
			}
		}
	}
	return link{}
}
