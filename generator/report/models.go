package report

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/internal/sample"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/report/change"
)

// models compares what the users of each provider and module see.
func (b *builder) models() error {
	for _, d := range b.head.Downstreams {
		var result *change.Result
		old := b.baseOf(d)
		switch {
		case old == nil || old.Target != d.Target:
			continue
		case d.Target == "provider":
			result = change.Compare(side(b.base, old), side(b.head, d), b.wasUnreadable)
			result.Findings = append(result.Findings, change.CompareProviders(old, d)...)
		case d.Target == "module":
			result = change.CompareModules(b.base.Input(old), b.head.Input(d))
		default:
			continue
		}
		if len(result.Changes) > 0 {
			b.Summaries = append(b.Summaries, Summary{d.Name, d.Target, d.Version, result.Changes})
		}
		for _, f := range result.Findings {
			b.add(f, d.Name)
		}
		for _, touched := range result.Touched {
			if err := b.examples(d, touched); err != nil {
				return err
			}
		}
	}
	return nil
}

func side(s *generator.Session, d *api.Downstream) change.Side {
	next := *d
	next.Version = api.VersionOrder[min(api.Rank(d.Version)+1, len(api.VersionOrder)-1)]
	return change.Side{Model: s.Model(d), Next: func() *model.Model { return s.Model(&next) }}
}

// examples notes the new or changed arguments that none of the resource's samples sets. An unused
// block stands for all that is in it.
func (b *builder) examples(d *api.Downstream, touched change.Touched) error {
	r := touched.Resource
	samples, err := sample.Of(b.head.Project, r, d.Version)
	if err != nil {
		return err
	}
	used, doubt := map[string]bool{}, ""
	for _, s := range samples {
		for _, step := range s.Steps {
			file, diags := hclsyntax.ParseConfig([]byte(step.HCL), step.File, hcl.InitialPos)
			if step.File == "" || diags.HasErrors() {
				doubt = " that could be read"
			}
			for _, block := range file.Body.(*hclsyntax.Body).Blocks {
				if block.Type == "resource" && len(block.Labels) > 0 && block.Labels[0] == r.Type {
					collect(block.Body, "", used)
				}
			}
		}
	}
	for _, f := range touched.Fields {
		inUnused := f.Parent != nil && !used[f.Parent.Path()] && slices.Contains(touched.Fields, f.Parent)
		if f.Def != nil && f.Settable() && !used[f.Path()] && !inUnused {
			b.add(change.Finding{
				Rule: change.NotInExample, Resource: r.Type, Field: f.Path(), Pos: f.Pos,
				Message: markdown.Code(f.Path()) + " of " + markdown.Code(r.Type) + " is in no example" + doubt,
			}, d.Name)
		}
	}
	return nil
}

// collect marks the path of each attribute and block in a body.
func collect(body *hclsyntax.Body, prefix string, used map[string]bool) {
	for name := range body.Attributes {
		used[prefix+name] = true
	}
	for _, block := range body.Blocks {
		name, bodies := block.Type, hclsyntax.Blocks{block}
		if name == "dynamic" && len(block.Labels) == 1 {
			name, bodies = block.Labels[0], block.Body.Blocks
		}
		used[prefix+name] = true
		for _, content := range bodies {
			collect(content.Body, prefix+name+".", used)
		}
	}
}
