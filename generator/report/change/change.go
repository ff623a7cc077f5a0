// Package change compares two models of one provider: what differs, in words, and which of those
// differences hurt the provider's users.
package change

import (
	"fmt"
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
)

// Kind is what happened to a resource or field.
type Kind string

// The kinds of change.
const (
	Added      Kind = "added"
	Promoted   Kind = "promoted"
	Removed    Kind = "removed"
	Deprecated Kind = "deprecated"
	// Relaxed is a change that lets users do more, and Changed any other to behaviour.
	Relaxed  Kind = "relaxed"
	Changed  Kind = "changed"
	Reworded Kind = "reworded"
)

// Change is one difference.
type Change struct {
	Kind    Kind   `json:"kind"`
	Product string `json:"product"`
	// What is the kind of thing that Resource names, such as "data source".
	What     string `json:"what"`
	Resource string `json:"resource"`
	Field    string `json:"field,omitempty"`
	// Text is Markdown, in the past tense. It does not name the resource or field.
	Text string `json:"text"`
}

// Side is one of the two things compared.
type Side struct {
	Model *model.Model
	// Next gives the same products at the next less stable version, to recognise a promotion.
	Next func() *model.Model
}

// Result is a comparison.
type Result struct {
	Changes  []Change
	Findings []Finding
	// Touched has the arguments that are new or behave otherwise, for each resource.
	Touched []Touched
}

// Touched is a resource and some of its fields.
type Touched struct {
	Resource *model.Resource
	Fields   []*model.Field
}

// Compare finds the differences. unknown reports the resources whose earlier form cannot be known.
func Compare(before, after Side, unknown func(*model.Resource) bool) *Result {
	result := &Result{}
	products(result, before.Model, after.Model)
	olds, news := unitsOf(before.Model), unitsOf(after.Model)
	earlier, later := lazyUnits(before.Next), lazyUnits(after.Next)
	for _, u := range news.list {
		c := &comparison{Result: result, old: olds.find(u), new: u, earlier: earlier, later: later}
		if c.old != nil {
			c.compare()
		} else if !unknown(u.resource) {
			c.added()
		}
		if len(c.touched) > 0 && u.what == resource && !u.derived {
			result.Touched = append(result.Touched, Touched{u.resource, c.touched})
		}
	}
	for _, u := range olds.list {
		if news.find(u) == nil {
			(&comparison{Result: result, old: u, new: u, later: later}).removed(after.Model)
		}
	}
	return result
}

// comparison is of one unit.
type comparison struct {
	*Result
	old, new *unit
	// earlier and later find a unit at the next less stable version, before and after the change.
	earlier, later func(*unit) *unit
	touched        []*model.Field
	// groups has the constraints that are reported already, as each member repeats them.
	groups []string
}

func (c *comparison) say(kind Kind, field, format string, args ...any) {
	c.Changes = append(c.Changes, Change{kind, c.new.resource.Product.Def.Folder, c.new.what, c.new.name, field, fmt.Sprintf(format, args...)})
}

// find adds a finding. Its message starts with the name of the field or resource.
func (c *comparison) find(rule *Rule, field string, pos api.Pos, format string, args ...any) {
	subject := markdown.Code(c.new.name)
	if c.new.what != resource {
		subject = "the " + c.new.what + " " + subject
	}
	if field != "" {
		subject = markdown.Code(field) + " of " + subject
	}
	c.Findings = append(c.Findings, Finding{rule, c.new.resource.Product.Def.Folder, c.new.name, field, subject + " " + fmt.Sprintf(format, args...), pos})
}

// products compares what a product's resources share.
func products(result *Result, before, after *model.Model) {
	for _, p := range after.Products {
		i := slices.IndexFunc(before.Products, func(old *model.Product) bool { return old.Def.Folder == p.Def.Folder })
		if i < 0 {
			continue
		}
		old := before.Products[i]
		say := func(kind Kind, text string) {
			result.Changes = append(result.Changes, Change{kind, p.Def.Folder, "product", p.Def.Folder, "", text})
		}
		if old.Version.BaseURL != p.Version.BaseURL {
			say(Changed, "moved from "+markdown.Code(old.Version.BaseURL)+" to "+markdown.Code(p.Version.BaseURL))
		}
		for _, d := range keyChanges(old.Def, p.Def, after.Version, "versions") {
			say(d.kind, d.text)
		}
		if old.Table.Name != p.Table.Name {
			setting := old.Table.Name + "_custom_endpoint"
			result.Findings = append(result.Findings, Finding{endpointRemoved, "", "provider", setting, "the provider setting " + markdown.Code(setting) + " was renamed", p.Def.At("name")})
		}
	}
}

// at returns the position of the first of the keys that is written.
func at(source *api.Source, keys ...string) api.Pos {
	if i := slices.IndexFunc(keys, source.Has); i >= 0 {
		return source.At(keys[i])
	}
	return source.Pos
}

func fieldAt(f *model.Field, keys ...string) api.Pos {
	if f.Def == nil {
		return f.Pos
	}
	return at(&f.Def.Source, keys...)
}
