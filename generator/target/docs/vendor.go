package docs

import (
	"bytes"
	"embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// vendors has each vendor's settings and own data sources. A test writes them from the runtime's
// schemas, which keeps the Terraform SDK and the clouds' libraries out of the generator.
//
//go:embed vendors/*.json
var vendors embed.FS

// anyProvider stands for the provider's name in the environment variables of a vendor that serves many.
const anyProvider = "ANYPROVIDER"

// anySetting stands for each setting that definitions ask such a vendor for.
const anySetting = "anysetting"

type vendor struct {
	Settings []setting `json:"settings"`
	// DataSources are named without the provider's prefix.
	DataSources map[string]setting `json:"data_sources,omitempty"`
}

type setting struct {
	Name        string       `json:"name,omitempty"`
	Description string       `json:"description"`
	Kind        mapping.Kind `json:"kind,omitempty"`
	Required    bool         `json:"required,omitempty"`
	Output      bool         `json:"output,omitempty"`
	Sensitive   bool         `json:"sensitive,omitempty"`
	Default     any          `json:"default,omitempty"`
	Enum        []string     `json:"enum,omitempty"`
	Variables   []string     `json:"variables,omitempty"`
	Fields      []setting    `json:"fields,omitempty"`
}

// vendorOf reads what a downstream's vendor adds to its provider.
func vendorOf(d *api.Downstream) (v vendor, err error) {
	data, err := vendors.ReadFile("vendors/" + d.Auth + ".json")
	if err != nil {
		return v, err
	}
	data = bytes.ReplaceAll(data, []byte(anyProvider), []byte(strings.ToUpper(d.Provider)))
	err = json.Unmarshal(data, &v)
	return v, err
}

// settingsFor returns the vendor's settings, with those that the model's definitions ask it for.
func (v vendor) settingsFor(m *model.Model) []setting {
	byName := map[string]setting{}
	for _, s := range v.Settings {
		byName[s.Name] = s
	}
	pattern, takesAny := byName[anySetting]
	delete(byName, anySetting)
	for _, p := range m.Products {
		for _, name := range p.Table.Settings {
			if _, exists := byName[name]; takesAny && !exists {
				fill := strings.NewReplacer(anySetting, name, strings.ToUpper(anySetting), strings.ToUpper(name))
				byName[name] = setting{Name: name, Kind: pattern.Kind, Description: fill.Replace(pattern.Description)}
			}
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b setting) int { return strings.Compare(a.Name, b.Name) })
}

// VendorDataSources names the data sources that a provider has from its vendor, and not from a definition.
func VendorDataSources(d *api.Downstream) (names []string) {
	v, _ := vendorOf(d) // a downstream with an unknown vendor does not load
	for _, suffix := range slices.Sorted(maps.Keys(v.DataSources)) {
		names = append(names, d.Provider+suffix)
	}
	return names
}

func fieldsOf(settings []setting, parent *model.Field) []*model.Field {
	var fields []*model.Field
	for _, s := range settings {
		f := &model.Field{Parent: parent, Description: s.Description, Enum: s.Enum, Field: &mapping.Field{
			Name: s.Name, Kind: s.Kind, Elem: mapping.String, Required: s.Required, Output: s.Output, Sensitive: s.Sensitive, Default: s.Default,
		}}
		if len(s.Variables) > 0 {
			f.Description += " Environment: " + markdown.Codes(s.Variables, "or") + "."
		}
		f.Children = fieldsOf(s.Fields, f)
		fields = append(fields, f)
	}
	return fields
}
