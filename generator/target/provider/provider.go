// Package provider renders a Terraform SDKv2 provider as a standalone Go module.
package provider

import (
	"slices"

	"github.com/tfloom/tfloom/generator/internal/gocode"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target"
)

// Target renders a provider. It needs every hook that a resource names.
var Target = target.Target{Render: render, Check: CheckNamespaces, Needs: func(r *model.Resource) []*model.Hook { return r.Hooks }}

// runtimePackages are copied into every provider, with the package of its vendor.
var runtimePackages = []string{"builtin", "iam", "lifecycle", "mapping", "plan", "rest", "sdk"}

func render(in *target.Input) ([]output.File, error) {
	coded := in.Model.Filter(nil, func(r *model.Resource) bool { return !in.Skipped[r] })
	var hooks []*model.Hook
	for r := range coded.Resources() {
		hooks = append(hooks, r.Hooks...)
	}

	out := target.Files{In: in}
	shared(in, &out)
	out.Add(gocode.Module(in, in.Downstream.Auth))
	out.Add(gocode.Runtime(in, slices.Concat(runtimePackages, []string{in.Downstream.Auth})...))
	out.Add(gocode.Hooks(in, hooks))
	for _, p := range coded.Products {
		product(in, p, &out)
	}
	out.Add(target.Each(coded, func(r *model.Resource) ([]output.File, error) { return resource(in, r) }))
	return out.Result()
}

type sharedView struct {
	Name, Provider, Auth, Address, UserAgent, ProviderImport string
	Imports                                                  *gocode.Imports
}

func shared(in *target.Input, out *target.Files) {
	d := in.Downstream
	view := sharedView{
		Name: d.Name, Provider: d.Provider, Auth: d.Auth, UserAgent: d.Name + "/",
		Address: Address(d), ProviderImport: d.GoModule + "/internal/provider",
		Imports: gocode.NewImports(d.GoModule).Runtime("sdk", d.Auth),
	}
	out.Render(output.Owner{}, "main.go", "provider/main.go.tmpl", view)
	out.Render(output.Owner{}, ".goreleaser.yml", "provider/goreleaser.yml.tmpl", view)
	out.Render(output.Owner{}, "terraform-registry-manifest.json", "provider/registry-manifest.json.tmpl", view)
	out.Render(output.Owner{}, "internal/provider/address.go", "provider/address.go.tmpl", view)
	out.Render(output.Owner{}, "internal/provider/provider.go", "provider/provider.go.tmpl", view)
	out.Render(output.Owner{}, "internal/provider/provider_test.go", "provider/provider_test.go.tmpl", view)
}

type productView struct {
	Source, Package, Name, Import, Table string
	Imports                              *gocode.Imports
}

func serviceDir(p *model.Product) string { return "internal/services/" + p.Package }

func product(in *target.Input, p *model.Product, out *target.Files) {
	view := productView{
		Source: gocode.Comment("products/" + p.Def.Folder + "/product.yaml"), Package: p.Package, Name: p.Def.Name,
		Import: in.Downstream.GoModule + "/" + serviceDir(p), Imports: gocode.NewImports(in.Downstream.GoModule).Runtime("sdk"),
	}
	view.Table = gocode.NewTables(view.Imports, nil).Literal(p.Table)
	owner := output.Owner{Product: p.Def.Folder}
	out.Render(owner, serviceDir(p)+"/product.go", "provider/product.go.tmpl", view)
	out.Render(owner, "internal/provider/"+p.Package+"_product.go", "provider/register.go.tmpl", view)
}
