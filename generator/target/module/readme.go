package module

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/markdown"
)

// readmeView is a variant's README. Its text is Markdown that fits in a table's cell.
type readmeView struct {
	Title, Provider, Terraform, Example string
	Paragraphs                          []string
	// Variants is filled at the top of a downstream that has several.
	Variants []variantRow
	Inputs   []inputRow
	Objects  []objectTable
	Renamed  []string
	Outputs  []outputRow
}

type variantRow struct{ Name, Link, Provider, Features string }

type inputRow struct{ Name, Description, Type, Default, Replaces string }

// objectTable lists the keys of one input.
type objectTable struct {
	Name, Shared string
	Rows         []inputRow
}

type outputRow struct{ Name, Description string }

func newReadme(downstream string, of *variant, all []*variant) readmeView {
	view := readmeView{Title: downstream, Provider: of.provider.source, Terraform: terraformVersion, Example: of.exampleDir()}
	if of.dir != "" {
		view.Title, view.Example = downstream+": "+of.name, path.Join("../..", view.Example)
	} else if len(all) > 1 {
		for _, v := range all {
			view.Variants = append(view.Variants, variantRow{v.name, cmp.Or(v.dir, "."), v.provider.source, strings.Join(v.features, ", ")})
		}
	}
	for _, text := range of.paragraphs {
		text = strings.TrimSpace(text)
		if text != "" {
			view.Paragraphs = append(view.Paragraphs, markdown.Prose(text, ""))
		}
	}
	for _, v := range of.variables {
		places := slices.Collect(v.places())
		view.Inputs = append(view.Inputs, v.row(places[0]))
		if len(places) == 1 || v.role == shared {
			continue
		}
		table := objectTable{Name: v.name}
		if v.role == entry {
			table.Shared = v.of.sharedName()
		}
		for _, p := range places[1:] {
			table.Rows = append(table.Rows, v.row(p))
		}
		view.Objects = append(view.Objects, table)
	}
	for _, res := range of.resources {
		if res.renamed {
			view.Renamed = append(view.Renamed, res.name)
		}
	}
	for _, out := range of.outputs {
		row := outputRow{out.name, cell(out.description())}
		if out.sensitive {
			row.Description += " Sensitive."
		}
		view.Outputs = append(view.Outputs, row)
	}
	return view
}

func (v *variable) row(p place) inputRow {
	row := inputRow{Name: strings.TrimPrefix(p.path, v.name+"."), Description: cell(describe(p.Description, p.Name)), Type: p.typeWith("object")}
	if len(p.trail) == 1 {
		row.Type = v.wrap(row.Type)
	}
	fallback, required := v.shown(p)
	switch {
	case required:
		row.Default = "required"
	case fallback != "":
		row.Default = code(oneLine(fallback))
	case p.inherited != "":
		row.Default = code(p.inheritedFrom)
	}
	for _, r := range p.rules() {
		row.Description += " Must " + r.words(code) + "."
	}
	if p.Deprecated != "" {
		row.Description += " Deprecated: " + cell(p.Deprecated)
	}
	if p.Replaces() {
		row.Replaces = "yes"
	} else if p.CannotClear() {
		row.Replaces = "when removed"
	}
	return row
}

// cell puts a description, which is Markdown, in one cell of a table.
func cell(text string) string {
	return markdown.Cell(markdown.Line(markdown.Prose(markdown.Line(text), "")))
}

// code shows text as it is, in a table's cell.
func code(text string) string { return markdown.Cell(markdown.Code(text)) }
