package tfplan2cai

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/gcp"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// A provider fills some attributes from its settings, and others from attributes beside them.
// Terraform does not mark such a copy as sensitive, even if it marks the original.

// settingsOf lists the provider's settings that an unset top-level attribute may come from.
func settingsOf(def *cai.Definition, f *mapping.Field) []string {
	switch {
	case f.Name == "region", def.IAM != nil && f.Name == "location" && f.Computed:
		return append([]string{"region", "zone"}, f.Settings...)
	case gcp.IsLocation(f.Name):
		return append([]string{f.Name}, f.Settings...)
	}
	return f.Settings
}

// isConstant reports whether an argument is written out, so that the provider does not fill it in.
func (w written) isConstant(argument string) bool {
	return !mapping.IsEmpty(decode(w.arguments.get(argument).Constant))
}

// markCopies marks the values that may be copies of sensitive ones.
func (r *resource) markCopies(values marked) marked {
	planned, marks := mapping.AsObject(values.value), mapping.AsObject(values.sensitive)
	if values.sensitive == true {
		return values
	} else if marks == nil {
		marks = mapping.Object{}
	}
	values.sensitive = marks
	mark := func(name string) {
		if !r.config.isConstant(name) {
			marks[name] = true
		}
	}
	for _, f := range r.def.Mapping.Fields {
		if values.key(f.Name).secret() || f.Sensitive && !f.Unset(planned[f.Name]) {
			for _, name := range copiesOf(r.def, f) {
				mark(name)
			}
		}
	}
	for _, f := range r.def.Mapping.Fields {
		p := r.config.provider
		text, _ := planned[f.Name].(string)
		if !slices.ContainsFunc(settingsOf(r.def, f), func(name string) bool { return p.hides(name, text) }) {
			continue
		}
		inherited := r.config.arguments[f.Name] == nil && !hasParentPath(r.def, planned)
		sameAsProvider := text == p.withheld[f.Name] && !r.config.isConstant(f.Name)
		if marks[f.Name] != true && (inherited || sameAsProvider) {
			// It is the provider's, so it gets the placeholder that all such resources share.
			delete(planned, f.Name)
		} else {
			mark(f.Name) // an argument may be null, and then the provider fills it in too
		}
	}
	if r.config.secretPolicy {
		mark("policy_data")
	}
	return values
}

// copiesOf lists the top-level attributes that the provider may make from a field's value.
func copiesOf(def *cai.Definition, f *mapping.Field) []string {
	names := linkParts(f)
	if f.Name == "zone" {
		names = append(names, "region")
	}
	if def.IAM != nil && f.Name == def.IAM.Parent.Attribute {
		_, optional := def.IAM.Parent.Arguments()
		names = append(names, optional...)
	}
	for _, other := range def.Mapping.Fields {
		if other.UniqueFrom == f.Name {
			names = append(names, other.Name)
		}
	}
	return names
}

// hasParentPath reports whether a resource's location may come from the path of its parent.
func hasParentPath(def *cai.Definition, planned mapping.Object) bool {
	return slices.ContainsFunc(def.Mapping.Fields, func(f *mapping.Field) bool {
		isParent := linkParts(f) != nil || def.IAM != nil && f.Name == def.IAM.Parent.Attribute
		text, known := planned[f.Name].(string)
		return isParent && (!known || mapping.LastSegment(text) != text)
	})
}

// learnSettings finds the values of the locations that providers compute. A new resource that sets
// none of its own has its provider's in the plan. A sensitive one joins the secrets, since it is
// also in the links that a server has made.
func (s *source) learnSettings(doc *document) {
	seen := map[string]bool{}
	for i := range doc.Changes {
		c := &doc.Changes[i]
		config, block := s.blockOf(c), withoutKeys(c.Address)
		p, def := config.provider, s.registry[c.Type]
		if seen[block] || !c.current() || !slices.ContainsFunc(locationSettings, p.computes) {
			continue
		}
		seen[block] = true // the instances of a block have one provider
		planned := mapping.AsObject(c.planned().value)
		for _, name := range locationSettings {
			text, _ := planned[name].(string)
			if text == "" || config.arguments[name] != nil || def != nil && hasParentPath(def, planned) {
				continue
			}
			shows := p.lacks(name) && c.Values.Actions.Create() && takesOnly(def, config, name)
			if p.hides(name, text) {
				s.secrets.add(text)
				if shows {
					p.withheld[name] = text
				}
			} else if shows {
				p.settings.Values[name] = text
			}
		}
	}
}

// takesOnly reports whether a resource's unset attribute can come from nothing but the provider's
// setting of the same name.
func takesOnly(def *cai.Definition, config written, name string) bool {
	if def == nil || config.arguments == nil || name == "region" && config.arguments["zone"] != nil {
		return false
	}
	f := def.Mapping.Fields.Named(name)
	return f != nil && f.Default == nil && slices.Equal(f.Settings, []string{name})
}
