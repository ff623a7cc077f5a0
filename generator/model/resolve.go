package model

import (
	"cmp"
	"go/token"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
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
	}
	checkUnique(m, &diags)
	return m, diags.Sorted()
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
		Table: &lifecycle.Product{Name: api.Snake(def.Name), BaseURL: chosen.BaseURL},
	}
}

func lowestVersion(p *api.Product) string {
	return slices.MinFunc(p.Versions, func(a, b *api.Version) int { return api.Rank(a.Name) - api.Rank(b.Name) }).Name
}

// GoPackage turns a folder's name into a package name that means nothing special to Go.
func GoPackage(folder string) string {
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(folder))
	if !token.IsIdentifier(name) || slices.Contains([]string{"main", "init", "internal", "vendor", "testdata", "documentation"}, name) {
		return "api" + name
	}
	return name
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

// checkUnique finds products and resources that would be written to the same place.
func checkUnique(m *Model, diags *api.Diagnostics) {
	claimed := map[string]api.Pos{}
	claim := func(key string, pos api.Pos, what, name string) bool {
		first, taken := claimed[key]
		if taken {
			diags.Errorf(pos, "%s %s is already taken at %s", what, name, first)
		} else {
			claimed[key] = pos
		}
		return !taken
	}
	for _, p := range m.Products {
		claim("package "+p.Def.Provider+" "+p.Package, p.Def.Pos, "the Go package name", p.Package)
		claim("product "+p.Def.Provider+" "+p.Table.Name, p.Def.At("name"), "the product name", p.Def.Name)
		for _, r := range p.Resources {
			if claim("name "+p.Def.Folder+" "+strings.ToLower(r.Name), r.Def.At("name"), "the resource name", r.Def.Name) && !r.IAMOnly {
				claim("type "+r.Type, r.Def.At("name"), "the Terraform type of "+r.Def.Name+",", r.Type+",")
			}
			if r.IAM != nil {
				for _, kind := range []string{"_iam_policy", "_iam_binding", "_iam_member"} {
					claim("type "+r.Type+kind, r.IAM.Pos, "the Terraform type", r.Type+kind)
				}
			}
		}
	}
}
