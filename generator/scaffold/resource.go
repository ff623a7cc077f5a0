package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Request says what to draft.
type Request struct {
	Source
	// Product is nil if Folder is new. Provider is then the provider that it joins.
	Product          *api.Product
	Folder, Provider string
	Choice
}

// Resource drafts a definition, and the product's file too if the product is new.
func Resource(req Request) ([]output.File, error) {
	doc := req.newest()
	c, others, err := doc.choose(req.Choice)
	if err != nil && req.Beta != nil {
		doc, req.Beta = req.GA, nil
		c, others, err = doc.choose(req.Choice)
	}
	if err != nil {
		return nil, err
	}
	d := &resourceDraft{
		Collection: c, name: cmp.Or(typeName(req.Resource), c.Name), google: doc.Google,
		def: newEntry(), taken: map[string]bool{"deletion_policy": true}, tied: map[string]bool{},
	}
	if d.name == "" {
		return nil, errors.New("the path suggests no name for the resource; give one with --resource")
	}
	isNamesake := func(r *api.Resource) bool { return strings.EqualFold(r.Name, d.name) }
	if req.Product != nil && slices.ContainsFunc(req.Product.Resources, isNamesake) {
		return nil, fmt.Errorf("%s already has %s; --field adds a field to it", req.Folder, d.name)
	}
	if d.underProduct, err = relativeTo(req.Product, req.GA); err != nil {
		return nil, err
	}
	if len(others) > 0 {
		d.def.todo("The API also has this resource at %s. --path picks another.", strings.Join(others, ", "))
	}
	// A product that is named after its provider would put that name twice in each type.
	provider := req.Provider
	if req.Product != nil {
		provider = req.Product.Provider
	}
	if api.Snake(req.Folder) == provider {
		d.typeName = provider + "_" + api.Snake(d.name)
	}
	d.draft(req.Source)
	if d.fault != "" {
		return nil, doc.explain(d.fault)
	}

	stem := d.name
	if strings.EqualFold(stem, "product") {
		stem += "Resource" // many file systems would take Product.yaml for product.yaml
	}
	nodes := map[string]*yaml.Node{stem: d.def.Node}
	if req.Product == nil {
		nodes["product"] = productEntry(req).Node
	}
	var files []output.File
	for _, stem := range slices.Sorted(maps.Keys(nodes)) {
		data, err := encode(nodes[stem])
		if err != nil {
			return nil, err
		}
		files = append(files, output.File{Path: path.Join("products", req.Folder, stem+".yaml"), Data: data})
	}
	return files, nil
}

// relativeTo returns what the API's address has beyond an existing product's.
func relativeTo(product *api.Product, doc *Document) (string, error) {
	if product == nil {
		return "", nil
	}
	pathOf := func(address string) string {
		u, err := url.Parse(mapping.FillAll(address, "x"))
		if err != nil {
			return address
		}
		return u.Path
	}
	for _, v := range product.Versions {
		if rest, ok := strings.CutPrefix(pathOf(doc.Address()), pathOf(v.BaseURL)); ok {
			return rest, nil
		}
	}
	return "", fmt.Errorf("the API is at %s, which is under no base_url of the product %s; give it a product of its own", doc.Address(), product.Folder)
}

func productEntry(req Request) entry {
	e := newEntry().set("name", typeName(req.Folder)).set("display_name", req.GA.Title)
	if req.Provider != api.DefaultProvider {
		e.set("provider", req.Provider)
	}
	version := func(name string, doc *Document) entry {
		v := newEntry().set("name", name).set("base_url", doc.Address()).set("discovery", doc.Ref)
		if strings.Contains(doc.Address(), discovery.PlaceholderHost) {
			v.todo("The description names no host.")
		}
		return v
	}
	versions := []entry{version("ga", req.GA)}
	if req.Beta != nil {
		versions = append(versions, version("beta", req.Beta))
	}
	if e.set("versions", versions); len(req.GA.Scopes) > 0 {
		e.set("scopes", req.GA.Scopes)
	}
	return e
}
