package model

import (
	"regexp"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// IsReserved reports whether a name means something to Terraform at the top of a resource.
func IsReserved(name string) bool {
	return slices.Contains([]string{"connection", "count", "depends_on", "for_each", "lifecycle", "provider", "provisioner", "timeouts"}, name)
}

// checkSchema finds what Terraform or the SDK would refuse, and attributes that would overwrite
// each other in a request.
func (b *builder) checkSchema() {
	for _, f := range b.resource.Fields {
		if f.Def == nil {
			continue
		}
		if IsReserved(f.Name) || f.Name == "id" && (f.Required || f.Kind != mapping.String) {
			b.diags.Errorf(f.Def.At("name"), "Terraform reserves the name %s at the top of a resource; rename the field and keep its JSON key in api_name", f.Name)
		}
	}
	b.checkBlock(b.resource.Fields)
}

func (b *builder) checkBlock(fields []*Field) {
	byName, byAPI := make(map[string]*Field, len(fields)), make(map[string]*Field, len(fields))
	for _, f := range fields {
		if first := byName[f.Name]; first != nil {
			b.reportTwice(first, f)
			continue
		}
		byName[f.Name] = f
		if f.Def != nil && f.API != "" && !f.NoWrite && f.Settable() && f.Elem != mapping.Block {
			first := byAPI[f.API]
			keptApart := f.Def.CustomExpand != "" || len(f.Def.Conflicts)+len(f.Def.ExactlyOneOf) > 0
			if first != nil && !first.CreateOnly && !keptApart {
				b.diags.Warnf(f.Def.At("api_name"), "%s and %s (%s) are both sent as %s, so one overwrites the other", f.Name, first.Name, first.Pos, f.API)
			}
			byAPI[f.API] = f
		}
		if f.Def != nil {
			b.checkAttribute(f, fields)
		}
		b.checkBlock(f.Children)
	}
}

func (b *builder) reportTwice(first, second *Field) {
	// Parameters are resolved after properties, wherever they are written.
	if second.Def == nil || first.Def != nil && first.Pos.File == second.Pos.File && first.Pos.Line > second.Pos.Line {
		first, second = second, first
	}
	if first.Def == nil {
		b.diags.Errorf(second.Pos, "the attribute %s is added by itself, because of %s; rename or remove this field", second.Name, first.Pos)
	} else {
		b.diags.Errorf(second.Pos, "the attribute %s is declared twice; it is first at %s", second.Name, first.Pos)
	}
}

func (b *builder) checkAttribute(f *Field, siblings []*Field) {
	def := f.Def
	if text, isText := f.Default.(string); isText && def.Validation != nil {
		if re, err := regexp.Compile(def.Validation.Regex); err == nil && !re.MatchString(text) {
			b.diags.Errorf(def.At("default_value"), "default_value %q of %s does not match its own regex", text, def.Name)
		}
	}
	if f.Kind.Nested() && f.Default != nil {
		b.diags.Errorf(def.At("default_value"), "a block cannot have default_value; server_default says what leaving it out means")
	}
	if f.EntryOf != nil {
		if entries := Named(siblings, f.EntryOf.Field); entries != nil && entries.Kind != mapping.Map {
			b.diags.Errorf(def.At("entry_of"), "entry_of names %s, which is not a map", entries.Name)
		}
	}
	if f.Required && f.MinVersion != "" && f.Parent == nil && !def.URLParamOnly {
		b.diags.Warnf(def.At("required"), "%s is required in %s only, so a configuration cannot work with both providers", def.Name, f.MinVersion)
	}
	if f.Output {
		return
	}
	for key, paths := range map[string][]string{"conflicts": f.Conflicts, "exactly_one_of": f.ExactlyOneOf, "at_least_one_of": f.AtLeastOneOf, "required_with": f.RequiredWith} {
		if len(paths) > 0 && f.Required && key != "required_with" {
			b.diags.Errorf(def.At(key), "%s cannot have both required and %s", def.Name, key)
			continue
		}
		for _, path := range paths {
			if other := At(b.resource.Fields, Dotted(path)[0]); other != nil && other.Required {
				b.diags.Errorf(def.At(key), "%s names %s, which is required; the SDK allows only optional fields here", key, path)
			}
		}
	}
}
