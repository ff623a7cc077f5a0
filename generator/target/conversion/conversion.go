// Package conversion renders the converter between Terraform plans and Cloud Asset Inventory as a
// standalone Go module: a library, and the command tgc.
package conversion

import (
	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/gocode"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
)

// Target renders the converter.
var Target = target.Target{Render: render, Needs: hooksOf}

// runtimePackages are the converter's own, and those that it or a hook may import.
var runtimePackages = []string{
	"converter/cai", "converter/cai2hcl", "converter/hcltext", "converter/jsonfile", "converter/tfplan2cai", "converter/tgc",
	"builtin", "iam", "lifecycle", "mapping", "plan", "rest",
}

// sharedFiles has the template of each file that names no product.
var sharedFiles = [][2]string{
	{"README.md", "README.md"},
	{"cmd/tgc/main.go", "main.go"},
	{"internal/converters/converters.go", "converters.go"},
	{"pkg/cai2hcl/convert.go", "cai2hcl.go"},
	{"pkg/caiasset/asset.go", "caiasset.go"},
	{"pkg/tfplan2cai/convert.go", "tfplan2cai.go"},
}

// hooksOf lists the hooks that shape a create request, or what is read into a configuration.
func hooksOf(r *model.Resource) []*model.Hook {
	table := r.Table.Mapping
	slots := []any{&table.Encoder, &table.Decoder}
	for _, object := range table.Flattened {
		slots = append(slots, &object.Expand, &object.Flatten)
	}
	for f := range model.Walk(r.Fields) {
		if !f.Output || f.Echo {
			slots = append(slots, &f.Expand, &f.Flatten)
		}
	}
	return r.HooksIn(slots...)
}

// view serves every template. Table is a Go literal.
type view struct {
	Module, Source, Package, Name, Table string
	Imports                              *gocode.Imports
}

func render(in *target.Input) ([]output.File, error) {
	out := target.Files{In: in}
	coded := in.Model.Filter(nil, func(r *model.Resource) bool { return !in.Skipped[r] })
	var hooks []*model.Hook
	for r := range coded.Resources() {
		hooks = append(hooks, hooksOf(r)...)
	}
	out.Add(gocode.Module(in, "conversion"))
	out.Add(gocode.Runtime(in, runtimePackages...))
	out.Add(gocode.Hooks(in, hooks))
	for _, shared := range sharedFiles {
		file(&out, output.Owner{}, shared[0], shared[1], view{Name: in.Downstream.Name})
	}
	for _, p := range coded.Products {
		v := view{
			Source: gocode.Comment("products/" + p.Def.Folder + "/product.yaml"), Package: p.Package, Name: p.Def.Name,
			Imports: gocode.NewImports(in.Downstream.GoModule),
		}
		v.Table = gocode.NewTables(v.Imports, nil).Literal(service(p))
		owner := output.Owner{Product: p.Def.Folder}
		file(&out, owner, serviceDir(p)+"/product.go", "product.go", v)
		file(&out, owner, "internal/converters/"+p.Package+"_product.go", "register.go", v)
	}
	out.Add(target.Each(coded, func(r *model.Resource) ([]output.File, error) { return resource(in, r) }))
	return out.Result()
}

func serviceDir(p *model.Product) string { return "internal/services/" + p.Package }

func resource(in *target.Input, r *model.Resource) ([]output.File, error) {
	out := target.Files{In: in}
	add := func(template string, table any, service *cai.Service) {
		v := view{Source: gocode.Comment(r.File), Package: r.Product.Package, Name: r.Name, Imports: gocode.NewImports(in.Downstream.GoModule)}
		tables := gocode.NewTables(v.Imports, hooksOf(r))
		tables.Names[service] = "service"
		v.Table = tables.Literal(table)
		// The fixed suffix keeps a name such as LoadTest from meaning something to the Go tool.
		file(&out, target.OwnerOf(r), serviceDir(r.Product)+"/"+api.Snake(r.Name)+"_"+template, template, v)
	}
	if !r.IAMOnly {
		def := definition(in.Project, r)
		add("resource.go", def, def.Service)
	}
	if r.IAM != nil {
		def := policy(in.Project, r)
		add("policy.go", def, def.Service)
	}
	return out.Result()
}

func file(out *target.Files, owner output.Owner, path, template string, v view) {
	v.Module = out.In.Downstream.GoModule
	out.Render(owner, path, "conversion/"+template+".tmpl", v)
}
