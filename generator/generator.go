// Package generator runs the pipeline up to rendered files: load, validate, resolve, render.
// Generating, checking and diffing all start from what it returns.
package generator

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/sample"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/generator/target/acceptance"
	"github.com/tfloom/tfloom/generator/target/conversion"
	"github.com/tfloom/tfloom/generator/target/docs"
	"github.com/tfloom/tfloom/generator/target/module"
	"github.com/tfloom/tfloom/generator/target/provider"
)

// targets has, for each value of a downstream's target key, the parts that its files come from.
var targets = map[string][]target.Target{
	"conversion": {conversion.Target},
	"module":     {module.Target},
	"provider":   {provider.Target, docs.Target, acceptance.Target},
}

// Options say what to work on.
type Options struct {
	api.Options
	// Downstreams and Resource narrow the work. Empty means all.
	Downstreams []string
	Resource    string
}

// Session is a loaded root. Render must not be called if Diagnostics has errors.
type Session struct {
	Project     *api.Project
	Downstreams []*api.Downstream
	Diagnostics api.Diagnostics

	opts      Options
	templates *target.Templates
	mu        sync.Mutex
	models    map[string]*model.Model
}

// Open loads a root and resolves it for the versions of the chosen downstreams. The error is for an
// option that is wrong; problems in files are in the session's Diagnostics.
func Open(opts Options) (*Session, error) {
	project, diags, err := api.Load(opts.Options)
	if err != nil {
		return nil, err
	}
	return OpenProject(project, diags, opts)
}

// OpenProject is Open for a project that is loaded already.
func OpenProject(project *api.Project, diags api.Diagnostics, opts Options) (*Session, error) {
	s := &Session{Project: project, Diagnostics: diags, opts: opts, templates: target.NewTemplates(opts.Root), models: map[string]*model.Model{}}
	if err := s.choose(); err != nil && !diags.HasErrors() {
		return nil, err
	}
	for _, d := range s.Downstreams {
		s.resolve(d.Version)
	}
	if !s.Diagnostics.HasErrors() {
		s.check()
	}
	return s, nil
}

// check asks each target about the declarations of its downstreams.
func (s *Session) check() {
	for _, d := range s.Downstreams {
		for _, t := range targets[d.Target] {
			if t.Check != nil {
				found := t.Check(s.Input(d)) // this may resolve more versions, which adds to s.Diagnostics
				s.Diagnostics = append(s.Diagnostics, found...).Sorted()
			}
		}
	}
}

func (s *Session) choose() error {
	var known []string
	for _, d := range s.Project.Downstreams {
		known = append(known, d.Name)
		if len(s.opts.Downstreams) == 0 || slices.Contains(s.opts.Downstreams, d.Name) {
			s.Downstreams = append(s.Downstreams, d)
		}
	}
	for _, name := range s.opts.Downstreams {
		if !slices.Contains(known, name) {
			return fmt.Errorf("unknown downstream %q%s", name, orList(name, known))
		}
	}
	if s.opts.Resource == "" {
		return nil
	}
	known = nil
	for _, p := range s.Project.Products {
		for _, r := range p.Resources {
			if s.chosen(r) {
				return nil
			}
			known = append(known, r.Name)
		}
	}
	return fmt.Errorf("unknown resource %q%s", s.opts.Resource, orList(s.opts.Resource, known))
}

// orList suggests the nearest name, or lists them all if none is near and they are few.
func orList(name string, known []string) string {
	if near := api.Suggest(name, known); near != "" || len(known) > 12 {
		return near
	}
	return "; the choices are " + strings.Join(known, ", ")
}

func (s *Session) chosen(r *api.Resource) bool {
	name := s.opts.Resource
	return name == "" || strings.EqualFold(api.Pascal(name), api.Pascal(r.Name)) || name == r.Stem
}

// resolve returns the model of a version, and adds its problems to the session's.
func (s *Session) resolve(version string) *model.Model {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m, done := s.models[version]; done {
		return m
	}
	m, diags := model.Resolve(s.Project, version)
	s.models[version], s.Diagnostics = m, append(s.Diagnostics, diags...).Sorted()
	return m
}

// CheckAll checks what rendering might not reach: every version that a product has, whether or not a
// downstream uses it, and every sample.
func (s *Session) CheckAll() {
	for _, p := range s.Project.Products {
		for _, v := range p.Versions {
			s.resolve(v.Name)
		}
	}
	// The least stable version has every sample of the others.
	for _, version := range slices.Backward(api.VersionOrder) {
		if m := s.models[version]; m != nil {
			s.Diagnostics = append(s.Diagnostics, sample.Check(s.Project, m)...).Sorted()
			return
		}
	}
}

// CheckSampleFiles checks the files of examples against the definitions that name them.
func (s *Session) CheckSampleFiles() api.Diagnostics { return sample.CheckFiles(s.Project, s.Newest()) }

// Model returns the chosen products and resources of a downstream.
func (s *Session) Model(d *api.Downstream) *model.Model { return s.modelAt(d, d.Version) }

// Newest returns the chosen products and resources, each at its least stable version.
func (s *Session) Newest() *model.Model { return s.chosenAt(api.VersionOrder[len(api.VersionOrder)-1]) }

func (s *Session) modelAt(d *api.Downstream, version string) *model.Model {
	return s.chosenAt(version).Filter(func(p *model.Product) bool { return p.Def.Provider == d.Provider }, nil)
}

func (s *Session) chosenAt(version string) *model.Model {
	return s.resolve(version).Filter(
		func(p *model.Product) bool {
			return s.opts.Resource == "" || slices.ContainsFunc(p.Def.Resources, s.chosen)
		},
		func(r *model.Resource) bool { return s.chosen(r.Def) },
	)
}

// Partial reports whether only some products or resources were chosen.
func (s *Session) Partial() bool { return len(s.opts.Products) > 0 || s.opts.Resource != "" }

// Covers reports whether this run renders everything that an owner has, so that its other files
// are stale.
func (s *Session) Covers(owner output.Owner) bool {
	if !s.Partial() {
		return true
	}
	return slices.ContainsFunc(s.Project.Products, func(p *api.Product) bool {
		return p.Folder == owner.Product && (s.opts.Resource == "" || slices.ContainsFunc(p.Resources, func(r *api.Resource) bool {
			return s.chosen(r) && api.Pascal(r.Name) == owner.Resource
		}))
	})
}

// Unported is a resource that a downstream cannot have until these hooks are supplied.
type Unported struct {
	Resource *model.Resource
	Hooks    []*model.Hook
}

// Unported lists the resources of a downstream that lack hooks.
func (s *Session) Unported(d *api.Downstream) []Unported {
	var list []Unported
	for r := range s.Model(d).Resources() {
		unneeded := func(h *model.Hook) bool {
			return !slices.ContainsFunc(targets[d.Target], func(t target.Target) bool {
				return t.Needs != nil && slices.Contains(t.Needs(r), h)
			})
		}
		needed := slices.DeleteFunc(r.Missing(), unneeded)
		if len(needed) > 0 {
			list = append(list, Unported{r, needed})
		}
	}
	return list
}

// Input returns what a downstream's targets work from.
func (s *Session) Input(d *api.Downstream) *target.Input {
	return &target.Input{
		Project: s.Project, Downstream: d, Model: s.Model(d), Partial: s.Partial(), Templates: s.templates,
		ModelAt: func(version string) *model.Model { return s.modelAt(d, version) },
		Skipped: map[*model.Resource]bool{},
	}
}

// Render returns a downstream's files. The resources in skip get no code.
func (s *Session) Render(d *api.Downstream, skip []Unported) ([]output.File, error) {
	in := s.Input(d)
	for _, u := range skip {
		in.Skipped[u.Resource] = true
	}
	var files []output.File
	for _, t := range targets[d.Target] {
		rendered, err := t.Render(in)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", d.Name, err)
		}
		files = append(files, rendered...)
	}
	slices.SortFunc(files, func(a, b output.File) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}
