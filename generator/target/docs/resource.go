package docs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func resourcePage(in *target.Input, r *model.Resource) (p *page, err error) {
	p = newPage(in, r, resourceKind, r.Type, r.Def.Description, r.MinVersion)
	extra := cmp.Or(r.Def.Docs, &api.Docs{})
	p.notice("~>", "Warning", extra.Warning)
	p.notice("->", "Note", extra.Note)
	if r.Def.ExcludeDelete {
		p.notice("~>", "Warning", "Destroying this resource only removes it from state. The object stays as it is.")
	}
	if r.Def.ExcludeRead {
		p.notice("->", "Note", "This resource is never read back, so Terraform does not notice changes made elsewhere.")
	}
	if p.Examples, err = resourceExamples(in, r); err != nil {
		return nil, err
	}
	p.reference(r.Fields, r.Table.Mapping.ID, extra)
	p.Timeouts = slices.DeleteFunc([]timeout{{"create", r.Timeouts.Create}, {"update", r.Timeouts.Update}, {"delete", r.Timeouts.Delete}},
		func(t timeout) bool { return t.Minutes == 0 })
	p.Import = importOf(r.Type, r.Table.ImportFormats)
	if id := r.Identity; id != nil {
		p.Import.Note = "In place of `id`, an import block may have an `identity` with " + markdown.Codes(slices.Concat(id.Required, id.Optional), "and") + "."
		if len(id.Optional) > 0 {
			p.Import.Note += " It may leave out " + markdown.Codes(id.Optional, "and") + "."
		}
	}
	return p, nil
}

func dataSourcePage(in *target.Input, r *model.Resource) *page {
	p := newPage(in, r, dataSourceKind, r.Type, "Reads an existing "+markdown.Code(r.Type)+".\n\n"+r.Def.Description, r.MinVersion)
	required, optional := r.Table.Lookup()
	fields := lookupFields(r.Fields, required, optional)
	p.Examples = []example{requiredExample("data", r.Type, fields, synth.Maker{Resource: r}.Minimal())}
	p.reference(fields, r.Table.Mapping.ID, &api.Docs{})
	return p
}

func listPage(in *target.Input, r *model.Resource) *page {
	p := newPage(in, r, listKind, r.Type, "Finds existing "+markdown.Code(r.Type)+" resources for `terraform query`. The arguments go in the `config` block.", r.MinVersion)
	var required, optional []string
	for _, name := range mapping.Placeholders(r.List.Path) {
		if f := model.Named(r.Fields, name); f != nil && f.Required && len(f.Settings) == 0 {
			required = append(required, name)
		} else {
			optional = append(optional, name)
		}
	}
	fields := slices.DeleteFunc(lookupFields(r.Fields, required, optional), isOutput)
	p.Examples = []example{listExample(in.Downstream.Provider, r, fields)}
	p.reference(fields, "", &api.Docs{})
	return p
}

// lookupFields returns the fields as outputs, but for those that say which object to read.
func lookupFields(all []*model.Field, required, optional []string) []*model.Field {
	fields := readOnly(all, nil)
	for _, f := range fields {
		f.Required = slices.Contains(required, f.Name)
		f.Output = !f.Required && !slices.Contains(optional, f.Name)
		if !f.Output {
			original := model.Named(all, f.Name)
			f.Settings, f.Default = original.Settings, original.Default
		}
	}
	return fields
}

// readOnly returns the fields as a data source has them.
func readOnly(fields []*model.Field, parent *model.Field) []*model.Field {
	var out []*model.Field
	for _, f := range fields {
		if !f.WriteOnly {
			copied := &model.Field{
				Field: &mapping.Field{Name: f.Name, Kind: f.Kind, Elem: f.Elem, Set: f.Set, Sensitive: f.Sensitive, Output: true},
				Def:   f.Def, Parent: parent, Description: f.Description, MinVersion: f.MinVersion, Enum: f.Enum,
			}
			copied.Children = readOnly(f.Children, copied)
			out = append(out, copied)
		}
	}
	return out
}

// reference lists a page's arguments, attributes and blocks.
func (p *page) reference(fields []*model.Field, id string, extra *api.Docs) {
	var arguments, attributes, blocks lister
	arguments.list(fields, isRequired)
	arguments.prose(extra.RequiredProperties)
	arguments.list(fields, (*model.Field).Optional)
	arguments.prose(extra.OptionalProperties)
	if id != "" && model.Named(fields, "id") == nil {
		attributes.prose("* `id` - (String)\n  An identifier of the form " + markdown.Code(mapping.PlainPlaceholders(id)) + ".")
	}
	attributes.list(fields, isOutput)
	attributes.prose(extra.Attributes)
	blocks.blocks(fields)
	p.Arguments, p.Attributes, p.Blocks = arguments.text(), attributes.text(), blocks.text()
}

type importView struct {
	// Formats is empty for a resource that cannot be imported.
	Formats        []string
	Block, Command string
	Note           string
}

func importOf(name string, formats []string) *importView {
	view := &importView{}
	for _, format := range formats {
		view.Formats = append(view.Formats, markdown.Code(mapping.PlainPlaceholders(format)))
	}
	if len(formats) > 0 {
		id := mapping.PlainPlaceholders(formats[0])
		view.Block = markdown.Fence("terraform", hcltext.Import(name+".example", id))
		view.Command = markdown.Fence("shell", "terraform import "+name+".example '"+strings.ReplaceAll(id, "'", `'\''`)+"'")
	}
	return view
}
