package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Identity is what Terraform knows an object by, besides its id.
type Identity struct {
	Version int
	// Required and Optional name the attributes, by whether an import must give them.
	Required, Optional []string
	Upgrades           []Upgrade
}

// identity takes the placeholders of the most specific import format. It gives nil if there are none.
func (b *builder) identity() *Identity {
	def := b.def
	if def.ExcludeIdentityGeneration || def.ExcludeRead {
		return nil
	}
	keys := def.Identity
	if def.ExcludeIdentityFromImport {
		keys = nil
	}
	var placeholders, custom []string
	if formats := ImportFormats(def.ImportFormat, def.BaseURL, keys); len(formats) > 0 {
		placeholders = mapping.Placeholders(formats[0])
	}
	if def.CustomCode != nil {
		custom = snakePaths(def.CustomCode.CustomIdentity)
	}
	identity := &Identity{Version: cmp.Or(def.IdentitySchemaVersion, 1), Required: custom}
	for _, f := range b.resource.Fields {
		switch {
		case !slices.Contains(placeholders, f.Name) || slices.Contains(custom, f.Name):
		case f.Sensitive || f.Kind >= mapping.Map:
			// An identity is shown in the clear, and holds single values.
			return nil
		case f.Def != nil && (f.Def.Required || f.Def.Output):
			identity.Required = append(identity.Required, f.Name)
		default:
			identity.Optional = append(identity.Optional, f.Name)
		}
	}
	if len(identity.Required)+len(identity.Optional) == 0 {
		return nil
	}
	if def.IdentityUpgraders {
		identity.Upgrades = b.upgraders("identity_upgraders", "Identity", 1, identity.Version)
	}
	return identity
}

// ImportFormats gives the ids that import accepts, most specific first: those written, or else one
// made from the collection's path, and the short forms of the first.
func ImportFormats(written []string, baseURL string, identity []string) []string {
	template := func(names []string) string {
		if len(names) == 0 {
			return ""
		}
		return "{{" + strings.Join(names, "}}/{{") + "}}"
	}
	formats := slices.Clone(written)
	if len(formats) == 0 {
		formats = []string{baseURL + "/" + template(identityOf(identity))}
	}
	if !strings.Contains(formats[0], "%") {
		all := mapping.Placeholders(formats[0])
		formats = append(formats, template(all),
			template(slices.DeleteFunc(slices.Clone(all), func(name string) bool { return name == "project" })),
			template(slices.DeleteFunc(all, mapping.IsLocation)))
	}
	slices.Reverse(formats)
	slices.SortStableFunc(formats, func(a, b string) int {
		return cmp.Or(strings.Count(b, "/")-strings.Count(a, "/"), strings.Count(b, "{{")-strings.Count(a, "{{"))
	})
	return slices.Compact(slices.DeleteFunc(formats, func(format string) bool { return format == "" }))
}

func identityOf(identity []string) []string {
	if len(identity) == 0 {
		return []string{"name"}
	}
	return snakePaths(identity)
}
