package scaffold

import (
	"cmp"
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
)

// Request says what to draft.
type Request struct {
	Source
	// Product is nil if Folder is new. Provider is then the provider that it joins.
	Product          *api.Product
	Folder, Provider string
	Resource         string
	// Collection is a path, or part of one, that picks among resources of the same name.
	Collection string
}

// Resource drafts a definition, and the product's file too if the product is new.
func Resource(req Request) ([]output.File, error) {
	doc := req.newest()
	c, others, err := doc.find(req.Resource, req.Collection)
	if err != nil && req.Beta != nil {
		doc, req.Beta = req.GA, nil
		c, others, err = doc.find(req.Resource, req.Collection)
	}
	if err != nil {
		return nil, err
	}
	d := &resourceDraft{Collection: c, def: newEntry(), taken: map[string]bool{"deletion_policy": true}, name: cmp.Or(typeName(req.Resource), c.Name)}
	if d.prefix, err = relativeTo(req.Product, req.GA); err != nil {
		return nil, err
	}
	if len(others) > 0 {
		d.def.todo("The API also has this resource at %s. --collection picks another.", strings.Join(others, ", "))
	}
	d.draft(req.Source)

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
		u, err := url.Parse(templatePlaceholder.ReplaceAllString(address, "x"))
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
		if strings.Contains(doc.Address(), "api.example.com") {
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

type resourceDraft struct {
	*Collection
	drafter
	name, prefix string
	def          entry
	views        views
	parameters   []entry
	calls        []entry
	taken        map[string]bool
	// idKey is the property that names the object in its path, if one does.
	idKey string
}

func (d *resourceDraft) draft(source Source) {
	requestWrapper, created := unwrap(d.create.Request, d.object)
	d.views = views{read: d.object, create: created}
	d.def.set("name", d.name).set("description", cmp.Or(strings.TrimSpace(d.object.Description), "A "+d.name+"."))
	if source.Beta != nil {
		if ga := d.sameIn(source.GA); ga == nil {
			d.def.set("min_version", "beta")
		} else {
			d.views.ga = &discovery.Schema{Properties: map[string]*discovery.Schema{}}
			_, gaCreated := unwrap(ga.create.Request, ga.object)
			maps.Copy(d.views.ga.Properties, gaCreated.Properties)
			maps.Copy(d.views.ga.Properties, ga.object.Properties)
		}
	}
	d.def.todo("A description does not say what the server fills in by itself. Give such fields default_from_api or server_default.")
	id := d.addresses()
	d.def.set("request_wrapper", requestWrapper).set("response_wrapper", d.responseWrapper).set("send_zeros", true)
	updatable := d.updates()
	d.waits()
	d.def.set("exclude_delete", d.remove == nil)
	if d.create.Query["requestId"] != nil && (d.remove == nil || d.remove.Query["requestId"] != nil) && (d.update == nil || d.update.Query["requestId"] != nil) {
		d.def.set("idempotency_token", "?requestId")
	}

	var properties []entry
	if id.Node != nil {
		properties = append(properties, id)
	}
	for _, e := range d.fields(d.def, d.views, place{top: true, taken: d.taken}, d.inBody) {
		updatable(e)
		properties = append(properties, e)
	}
	if len(d.calls) > 0 {
		d.def.set("update_calls", d.calls)
	}
	if len(d.parameters) > 0 {
		d.def.set("parameters", d.parameters)
	}
	d.def.set("properties", properties)
}

// inBody leaves out the id, which is drafted apart, and outputs that only repeat the path.
func (d *resourceDraft) inBody(key string) bool {
	v := d.views.property(key)
	return key != d.idKey && (!d.taken[api.Snake(key)] || v.create != nil && !v.create.ReadOnly)
}
