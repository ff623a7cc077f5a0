package model

import (
	"cmp"
	"slices"

	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Identity is what Terraform knows an object by, besides its id.
type Identity struct {
	Version int
	// Required and Optional name the attributes, by whether an import must give them.
	Required, Optional []string
	Upgrades           []Upgrade
}

// identity takes the placeholders of the import formats. It gives nil if there are none.
//
// Terraform refuses a stored identity that has an attribute too many, and asks the provider to upgrade
// it only if the version has risen. So the placeholders of every format that works count, and a new
// format can only add attributes. The default format's count too where the object's path stands in for it.
func (b *builder) identity() *Identity {
	def := b.def
	fromPath := b.settleImports()
	if def.ExcludeIdentityGeneration || def.ExcludeRead {
		return nil
	}
	keys := def.Identity
	if def.ExcludeIdentityFromImport {
		keys = nil
	}
	formats := ImportFormats(def.ImportFormat, def.BaseURL, keys)
	if fromPath != "" {
		formats = []string{fromPath}
	}
	if len(formats) == 0 {
		return nil
	}
	var custom []string
	if def.CustomCode != nil {
		custom = snakePaths(def.CustomCode.CustomIdentity)
	}
	fullest := mapping.Placeholders(formats[0])
	all := slices.Clone(fullest)
	for _, format := range def.ImportFormat {
		if b.reaches(format) {
			all = append(all, mapping.Placeholders(format)...)
		}
	}
	if fromPath != "" {
		all = append(all, mapping.Placeholders(collectionFormat(def.BaseURL, keys))...)
	}

	identity := &Identity{Version: cmp.Or(def.IdentitySchemaVersion, 1), Required: custom}
	for _, f := range b.resource.Fields {
		// An identity is shown in the clear, and holds single values.
		unfit := f.Sensitive || f.Kind >= mapping.Map
		alwaysSet := f.Def != nil && (f.Def.Required || f.Def.Output)
		switch {
		case !slices.Contains(all, f.Name) || slices.Contains(custom, f.Name):
		case unfit && slices.Contains(fullest, f.Name):
			return nil
		case unfit:
		case alwaysSet && slices.Contains(fullest, f.Name) && !b.importsWithout(f.Name):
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

// importsWithout reports whether a written format works without a field that the provider's settings
// do not stand in for.
func (b *builder) importsWithout(name string) bool {
	return !mmv1.IsLocation(name) && slices.ContainsFunc(b.def.ImportFormat, func(format string) bool {
		return !slices.Contains(mapping.Placeholders(format), name) && b.reaches(format)
	})
}
