package report

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/report/change"
)

// open loads both sides. Each is rendered as a whole, even if only some products are loaded.
func (b *builder) open() error {
	project, diags, err := api.Load(b.opts.Head)
	if err != nil {
		return err
	}
	base, baseDiags, err := api.Load(b.opts.Base)
	if err != nil {
		return fmt.Errorf("the base: %w", err)
	}
	if b.narrow() {
		b.setAside(base, project)
	}
	opts := generator.Options{Options: api.Options{Root: project.Root}, Downstreams: b.opts.Downstreams}
	if b.head, err = generator.OpenProject(project, diags, opts); err != nil {
		return err
	} else if b.head.Diagnostics.HasErrors() {
		return Invalid{errorsOf(b.head.Diagnostics)}
	}
	if err := b.openBase(base, baseDiags); err != nil {
		return fmt.Errorf("the base: %w", err)
	}
	return nil
}

func (b *builder) narrow() bool { return len(b.opts.Head.Products) > 0 }

// setAside takes out the modules that use none of the loaded products. They cannot have changed.
func (b *builder) setAside(base, head *api.Project) {
	if !slices.ContainsFunc(head.Downstreams, func(d *api.Downstream) bool { return d.Module != nil }) {
		return
	}
	loaded := map[string]bool{}
	for _, project := range []*api.Project{base, head} {
		m, _ := model.Resolve(project, api.VersionOrder[len(api.VersionOrder)-1]) // opening reports its problems
		for r := range m.Resources() {
			loaded[r.Type] = true
		}
	}
	uses := func(resources []*api.ModuleResource) bool {
		return slices.ContainsFunc(resources, func(r *api.ModuleResource) bool { return loaded[r.Type] })
	}
	for i, d := range slices.Clone(head.Downstreams) {
		if d.Module == nil {
			continue
		}
		inFeature := slices.ContainsFunc(d.Module.Features, func(f *api.Feature) bool { return uses(f.Resources) })
		if !inFeature && !uses(d.Module.Resources) {
			b.idle[i] = d.Name
			dropDownstream(base, d.Name)
			dropDownstream(head, d.Name)
		}
	}
}

func dropDownstream(project *api.Project, name string) {
	project.Downstreams = slices.DeleteFunc(project.Downstreams, func(d *api.Downstream) bool { return d.Name == name })
}

func errorsOf(diags api.Diagnostics) api.Diagnostics {
	return slices.DeleteFunc(slices.Clone(diags), func(d api.Diagnostic) bool { return d.Severity != api.Error })
}

// openBase makes the best of a base with errors, since the change may be the one that fixes them. A
// key that is not known is passed over, and a definition with any other error is left out. Either
// could hide a breaking change, so each file with an error gives a finding that fails the check.
func (b *builder) openBase(project *api.Project, diags api.Diagnostics) (err error) {
	warned := map[string]bool{}
	for {
		if b.base, err = generator.OpenProject(project, diags, generator.Options{Options: api.Options{Root: project.Root}}); err != nil {
			return err
		}
		if diags = errorsOf(b.base.Diagnostics); len(diags) == 0 {
			return nil
		}
		left, declared := len(b.unreadable), slices.Clone(project.Downstreams)
		for _, d := range diags {
			outcome := "that was passed over"
			if !strings.HasPrefix(d.Message, "unknown key ") {
				outcome = "the definition was not compared"
				if !b.leaveOut(project, d.File) && !b.leaveOutDownstream(project, declared, d.Pos) {
					return errors.New(api.Diagnostic{Pos: api.Pos{File: b.relative(d.File), Line: d.Line, Column: d.Column}, Severity: d.Severity, Message: d.Message}.String())
				}
			}
			if !warned[d.File+outcome] {
				warned[d.File+outcome] = true
				message := strings.ReplaceAll(d.Message, project.Root+string(filepath.Separator), "")
				b.add(change.Finding{
					Rule: change.BaseInvalid, Resource: b.relative(d.File), Pos: d.Pos,
					Message: fmt.Sprintf("the base has an error in %s, and %s: %s", markdown.Code(b.relative(d.File)), outcome, markdown.Code(message)),
				})
			}
		}
		if len(b.unreadable) == left {
			b.base.Diagnostics = nil
			return nil
		}
		diags = nil
	}
}

// leaveOut drops the resource that a file defines or patches. For any other file of a product, it
// drops the product. It reports false for a file that belongs to none.
func (b *builder) leaveOut(project *api.Project, file string) bool {
	folder, rest := "", ""
	for _, dir := range append([]string{filepath.Join(project.Root, "products")}, project.Layers...) {
		if rel, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(rel) {
			folder, rest = productOf(filepath.ToSlash(rel))
		}
	}
	if folder == "" {
		return false
	}
	stem := strings.TrimSuffix(rest, filepath.Ext(rest))
	if stem == "product" || strings.Contains(stem, "/") || !isYAML(rest) {
		stem = ""
	}
	if !slices.Contains(b.unreadable, folder+"/"+stem) {
		b.unreadable = append(b.unreadable, folder+"/"+stem)
	}
	project.Products = slices.DeleteFunc(project.Products, func(p *api.Product) bool {
		if p.Folder == folder {
			p.Resources = slices.DeleteFunc(p.Resources, func(r *api.Resource) bool { return r.Stem == stem })
		}
		return p.Folder == folder && stem == ""
	})
	return true
}

// leaveOutDownstream drops the downstream whose entry holds a position, if any does.
func (b *builder) leaveOutDownstream(project *api.Project, declared []*api.Downstream, pos api.Pos) bool {
	for _, d := range slices.Backward(declared) {
		if d.Pos.File == pos.File && d.Pos.Line <= pos.Line {
			if !slices.Contains(b.unreadable, d.Name) {
				b.unreadable = append(b.unreadable, d.Name)
			}
			dropDownstream(project, d.Name)
			return true
		}
	}
	return false
}

// wasUnreadable reports whether the base's form of a resource was left out.
func (b *builder) wasUnreadable(r *model.Resource) bool {
	folder := r.Product.Def.Folder + "/"
	return slices.Contains(b.unreadable, folder) || slices.Contains(b.unreadable, folder+r.Def.Stem)
}
