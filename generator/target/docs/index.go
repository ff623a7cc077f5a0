package docs

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/generator/target/provider"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
)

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
	v, err := vendorOf(d)
	if err != nil {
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
	view.reference(fieldsOf(v.settingsFor(in.Model), nil), "", &api.Docs{})
	for _, p := range in.Model.Products {
		view.Products = append(view.Products, productRow{
			markdown.Text(p.DisplayName), markdown.Code(p.Table.Name), markdown.Cell(markdown.Code(p.Table.BaseURL)),
		})
	}
	index, err := in.Templates.Render("docs/index.md", "docs/index.md.tmpl", view)
	return append(files, index, output.File{Path: "examples/provider/provider.tf", Data: []byte(view.Examples[0].hcl)}), err
}
