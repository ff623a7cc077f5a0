package model

import (
	"cmp"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

// listing resolves generate_list_resource.
func (b *builder) listing(identity *Identity) *lifecycle.Listing {
	def := b.def
	if !def.GenerateListResource {
		return nil
	} else if identity == nil {
		b.diags.Errorf(def.At("generate_list_resource"), "a list resource gives each object's identity, and %s has none", def.Name)
		return nil
	}
	key := cmp.Or(def.CollectionURLKey, api.Camel(plural(cmp.Or(def.APIResourceTypeKind, def.Name))))
	return &lifecycle.Listing{Path: def.BaseURL, Key: key, Filter: def.ListFilter}
}

// plural follows Magic Modules, whose definitions give collection_url_key wherever that is wrong.
func plural(name string) string {
	for _, ending := range [][2]string{{"es", "es"}, {"ex", "ices"}, {"esh", "eshes"}, {"s", "ses"}, {"ey", "eys"}, {"ay", "ays"}, {"y", "ies"}} {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok {
			return stem + ending[1]
		}
	}
	return name + "s"
}
