package provider

import (
	"fmt"
	"strconv"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/gocode"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target"
)

const schemaImport = "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

type resourceView struct {
	Source, Package, Name, Type string
	Imports                     *gocode.Imports
	// The rest are Go literals.
	Definition, Resource, Schema, Table string
}

func resource(in *target.Input, r *model.Resource) ([]output.File, error) {
	// The fixed suffixes keep a name such as LoadTest from meaning something to the Go tool.
	stem, owner := serviceDir(r.Product)+"/"+api.Snake(r.Name), target.OwnerOf(r)
	out := target.Files{In: in}
	if !r.IAMOnly {
		view := newView(in, r, r.Table)
		view.Imports.Add("time", schemaImport)
		view.Definition, view.Resource, view.Schema = definition(r, view.Imports), resourceLiteral(r), schemaLiteral(r.Fields, view.Imports)
		out.Render(owner, stem+"_resource.go", "provider/resource.go.tmpl", view)
	}
	if r.IAM != nil {
		out.Render(owner, stem+"_iam.go", "provider/iam.go.tmpl", newView(in, r, r.IAM.Table))
	}
	return out.Result()
}

func newView(in *target.Input, r *model.Resource, table any) resourceView {
	imports := gocode.NewImports(in.Downstream.GoModule).Runtime("sdk")
	tables := gocode.NewTables(imports, r.Hooks)
	tables.Names[r.Product.Table] = "product"
	return resourceView{
		Source: gocode.Comment(r.File), Package: r.Product.Package, Name: r.Name, Type: r.Type, Imports: imports, Table: tables.Literal(table),
	}
}

func definition(r *model.Resource, imports *gocode.Imports) string {
	w := gocode.NewWriter(1)
	w.Open("sdk.Definition{")
	w.Entry("Table", "table"+r.Name)
	w.Entry("Schema", "resource"+r.Name)
	flag(w, "DataSource", r.DataSource)
	if list := r.List; list != nil {
		filter := ""
		if list.Filter != "" {
			filter = fmt.Sprintf(", Filter: %q", list.Filter)
		}
		w.Entry("List", fmt.Sprintf("&lifecycle.Listing{Path: %q, Key: %q%s}", list.Path, list.Key, filter))
	}
	upgrades(w, r.Upgrades, imports)
	if identity := r.Identity; identity != nil {
		w.Open("Identity: &sdk.Identity{")
		number(w, "Version", identity.Version)
		paths(w, "Required", identity.Required)
		paths(w, "Optional", identity.Optional)
		upgrades(w, identity.Upgrades, imports)
		w.Close("},")
	}
	w.Close("}")
	return w.String()
}

func upgrades(w *gocode.Writer, list []model.Upgrade, imports *gocode.Imports) {
	if len(list) == 0 {
		return
	}
	w.Open("Upgrades: []sdk.Upgrade{")
	for _, upgrade := range list {
		w.Line(fmt.Sprintf("{From: %d, Hook: %s},", upgrade.From, imports.Hook(upgrade.Hook)))
	}
	w.Close("},")
}

func resourceLiteral(r *model.Resource) string {
	w := gocode.NewWriter(1)
	w.Open("&schema.Resource{")
	text(w, "Description", r.Def.Description)
	text(w, "DeprecationMessage", r.Def.DeprecationMessage)
	number(w, "SchemaVersion", r.Def.SchemaVersion)
	w.Entry("SchemaFunc", "schema"+r.Name)
	w.Open("Timeouts: &schema.ResourceTimeout{")
	timeout := func(key string, minutes int) {
		if minutes > 0 {
			w.Entry(key, "schema.DefaultTimeout("+strconv.Itoa(minutes)+" * time.Minute)")
		}
	}
	timeout("Create", r.Timeouts.Create)
	timeout("Update", r.Timeouts.Update)
	timeout("Delete", r.Timeouts.Delete)
	w.Close("},")
	w.Close("}")
	return w.String()
}
