package docs

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/generator/target/provider"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// vendors has each vendor's settings and own data sources. A test writes them from the runtime's
// schemas, which keeps the Terraform SDK and the clouds' libraries out of the generator.
//
//go:embed vendors/*.json
var vendors embed.FS

// anyProvider stands for the provider's name in the environment variables of a vendor that serves many.
const anyProvider = "ANYPROVIDER"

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

type indexView struct {
	page
	// Auth names the vendor, for what the template says about credentials.
	Auth, Version string
	Products      []productRow
}

type productRow struct{ Title, Name, Address string }

// providerFiles renders the pages that belong to no product.
func providerFiles(in *target.Input) ([]output.File, error) {
	d, name := in.Downstream, provider.TypeName(in.Downstream.Name)
	data, err := vendors.ReadFile("vendors/" + d.Auth + ".json")
	if err != nil {
		return nil, err
	}
	var v vendor
	if err := json.Unmarshal(bytes.ReplaceAll(data, []byte(anyProvider), []byte(strings.ToUpper(d.Provider))), &v); err != nil {
		return nil, err
	}
	var pages []*page
	for _, short := range slices.Sorted(maps.Keys(v.DataSources)) {
		source := v.DataSources[short]
		p := &page{kind: dataSourceKind, name: d.Provider + short, summary: source.Description, Description: source.Description}
		p.Examples = []example{requiredExample("data", p.name, nil, nil)}
		p.reference(fieldsOf(source.Fields, nil), "", &api.Docs{})
		pages = append(pages, p)
	}
	files, err := write(in, pages)
	if err != nil {
		return nil, err
	}

	view := indexView{Auth: d.Auth, Version: d.Version}
	view.Title, view.FrontMatter = markdown.Text(name), frontMatter("Provider: "+name, "", "The settings of the "+name+" provider.")
	view.Examples = []example{newExample("", fmt.Sprintf(
		"terraform {\n  required_providers {\n    %s = {\n      source = %s\n    }\n  }\n}\n\nprovider %s {}\n",
		d.Provider, hcltext.Quote(provider.Source(d)), hcltext.Quote(d.Provider)))}
	view.reference(fieldsOf(v.Settings, nil), "", &api.Docs{})
	for _, p := range in.Model.Products {
		view.Products = append(view.Products, productRow{
			markdown.Text(p.DisplayName), markdown.Code(p.Table.Name), markdown.Cell(markdown.Code(p.Table.BaseURL)),
		})
	}
	index, err := in.Templates.Render("docs/index.md", "docs/index.md.tmpl", view)
	return append(files, index, output.File{Path: "examples/provider/provider.tf", Data: []byte(view.Examples[0].hcl)}), err
}
