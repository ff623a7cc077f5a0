package model

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Resolve makes the model of one version. A model with errors must not be rendered.
func Resolve(project *api.Project, version string) (*Model, api.Diagnostics) {
	m, hooks := &Model{Version: version}, indexHooks(project)
	var builders []*builder
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, def := range project.Products {
		p := resolveProduct(def, version)
		if p == nil {
			continue
		}
		m.Products = append(m.Products, p)
		for _, r := range def.Resources {
			b := &builder{def: r, product: p, hooks: hooks, byDef: map[*api.Field]*Field{}}
			b.minVersion = cmp.Or(r.MinVersion, lowestVersion(def))
			if !b.has(b.minVersion) || (r.Exclude || r.ExcludeResource) && r.IAMPolicy == nil {
				continue
			}
			b.resource = &Resource{Def: r, Product: p, File: sourcePath(project, r.Pos.File)}
			p.Resources, builders = append(p.Resources, b.resource), append(builders, b)
			workers.Go(func() error { b.build(); return nil })
		}
	}
	_ = workers.Wait() // builders report through diagnostics
	var diags api.Diagnostics
	for _, b := range builders {
		diags = append(diags, b.diags...)
		b.addSettings()
	}
	diags = append(diags, checkNames(m)...)
	return m, diags.Sorted()
}

// addSettings tells the product which provider settings the resource falls back on.
func (b *builder) addSettings() {
	table := b.product.Table
	names := slices.Concat(table.Settings, b.locations)
	addresses := table.BaseURL
	if b.resource.IAM != nil {
		addresses += b.resource.IAM.Table.Path
	}
	for _, name := range mapping.Placeholders(addresses) {
		if mmv1.IsLocation(name) {
			names = append(names, name)
		}
	}
	for f := range Walk(b.resource.Fields) {
		names = append(names, f.Settings...)
	}
	slices.Sort(names)
	table.Settings = slices.Compact(names)
}

// resolveProduct takes the version asked for, or else the nearest more stable one.
func resolveProduct(def *api.Product, version string) *Product {
	var chosen *api.Version
	for _, v := range def.Versions {
		if api.Rank(v.Name) <= api.Rank(version) && (chosen == nil || api.Rank(v.Name) > api.Rank(chosen.Name)) {
			chosen = v
		}
	}
	if chosen == nil {
		return nil
	}
	return &Product{
		Def: def, Package: GoPackage(def.Folder), DisplayName: cmp.Or(def.DisplayName, def.Name), Version: chosen,
		Table: &lifecycle.Product{
			Name: api.Snake(def.Name), BaseURL: chosen.BaseURL, Headers: headers(def.Headers),
			ProtoJSON: mmv1.TakesProtoJSON(def, chosen.BaseURL),
		},
	}
}

func lowestVersion(p *api.Product) string {
	return slices.MinFunc(p.Versions, func(a, b *api.Version) int { return api.Rank(a.Name) - api.Rank(b.Name) }).Name
}

// sourcePath names a file in a way that does not depend on where the root or a layer is.
func sourcePath(project *api.Project, file string) string {
	for _, layer := range project.Layers {
		if rel, err := filepath.Rel(layer, file); err == nil && filepath.IsLocal(rel) {
			return "overrides/" + filepath.ToSlash(rel)
		}
	}
	return "products/" + filepath.Base(filepath.Dir(file)) + "/" + filepath.Base(file)
}
