package provider

import (
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/gocode"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

const schemaImport = "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// tableView is what iam.go.tmpl is given.
type tableView struct {
	Source, Package, Name, Type string
	Imports                     *gocode.Imports
	// Table is the runtime's table, as a Go literal.
	Table string
}

// resourceView is what resource.go.tmpl is given.
type resourceView struct {
	tableView
	Description, Deprecated string
	DataSource              bool
	Timeouts                model.Timeouts
	SchemaVersion           int
	Upgrades                []upgradeView
	// List and Identity are nil for a resource that has none.
	List       *lifecycle.Listing
	Identity   *identityView
	Attributes []attributeView
}

type identityView struct {
	Version            int
	Required, Optional []string
	Upgrades           []upgradeView
}

type upgradeView struct {
	From int
	// Hook is a Go expression.
	Hook string
}

func resource(in *target.Input, r *model.Resource) ([]output.File, error) {
	// The fixed suffixes keep a name such as LoadTest from meaning something to the Go tool.
	stem, owner := serviceDir(r.Product)+"/"+api.Snake(r.Name), target.OwnerOf(r)
	out := target.Files{In: in}
	if !r.IAMOnly {
		view := newResourceView(in, r)
		out.Render(owner, stem+"_resource.go", "provider/resource.go.tmpl", view, "schema.go.tmpl", "attribute.go.tmpl")
	}
	if r.IAM != nil {
		out.Render(owner, stem+"_iam.go", "provider/iam.go.tmpl", newTableView(in, r, r.IAM.Table))
	}
	return out.Result()
}

func newTableView(in *target.Input, r *model.Resource, table any) tableView {
	imports := gocode.NewImports(in.Downstream.GoModule).Runtime("sdk")
	tables := gocode.NewTables(imports, r.Hooks)
	tables.Names[r.Product.Table] = "product"
	return tableView{
		Source:  gocode.Comment(r.File),
		Package: r.Product.Package,
		Name:    r.Name,
		Type:    r.Type,
		Imports: imports,
		Table:   tables.Literal(table),
	}
}

func newResourceView(in *target.Input, r *model.Resource) resourceView {
	table := newTableView(in, r, r.Table)
	imports := table.Imports.Add("time", schemaImport)
	view := resourceView{
		tableView:     table,
		Description:   strings.TrimSpace(r.Def.Description),
		Deprecated:    strings.TrimSpace(r.Def.DeprecationMessage),
		DataSource:    r.DataSource,
		Timeouts:      r.Timeouts,
		SchemaVersion: r.Def.SchemaVersion,
		Upgrades:      upgrades(r.Upgrades, imports),
		List:          r.List,
		Attributes:    attributes(r, r.Fields, "", imports),
	}
	if identity := r.Identity; identity != nil {
		view.Identity = &identityView{
			Version:  identity.Version,
			Required: identity.Required,
			Optional: identity.Optional,
			Upgrades: upgrades(identity.Upgrades, imports),
		}
	}
	return view
}

func upgrades(list []model.Upgrade, imports *gocode.Imports) (views []upgradeView) {
	for _, upgrade := range list {
		views = append(views, upgradeView{From: upgrade.From, Hook: imports.Hook(upgrade.Hook)})
	}
	return views
}
