package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/report/change"
)

// ReleaseNote is a draft in the form of hashicorp/go-changelog.
type ReleaseNote struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// draft is a note, with the providers that it is true of. Drafts that differ only in field are joined.
type draft struct {
	kind, before, field, after string
	downstreams                []string
}

func (b *builder) releaseNotes() {
	var drafts []*draft
	index := map[[4]string]*draft{}
	add := func(d draft, downstreams ...string) {
		key := [4]string{d.kind, d.before, d.field, d.after}
		if index[key] == nil {
			index[key], drafts = &d, append(drafts, &d)
		}
		index[key].downstreams = append(index[key].downstreams, downstreams...)
	}
	for _, f := range b.Findings {
		// These two are about the comparison, and no provider that is released has them.
		aboutComparison := f.Rule == change.BaseInvalid.Name || f.Rule == change.DownstreamRemoved.Name
		if f.Severity == change.Breaking && !aboutComparison {
			add(draft{kind: "breaking-change", before: cmp.Or(b.products[f.Resource], "provider") + ": " + f.Message}, f.Downstreams...)
		}
	}
	for _, s := range b.Summaries {
		for _, c := range s.Changes {
			if d, ok := b.draftOf(c); ok && s.Target == "provider" {
				add(d, s.Downstream)
			}
		}
	}

	var order []draft
	fields := map[[3]string][]string{}
	for _, d := range drafts {
		d.after += b.versionMark(d.downstreams)
		key := [3]string{d.kind, d.before, d.after}
		if fields[key] == nil {
			order = append(order, *d)
		}
		fields[key] = append(fields[key], d.field)
	}
	for _, d := range order {
		list := ""
		if names := fields[[3]string{d.kind, d.before, d.after}]; len(names) > 1 {
			list = markdown.Codes(names, "and") + " fields"
		} else if d.field != "" {
			list = markdown.Code(d.field) + " field"
		}
		b.ReleaseNotes = append(b.ReleaseNotes, ReleaseNote{d.kind, d.before + list + d.after})
	}
}

// draftOf words a change. Removals, and other changes that break, have their notes from findings.
func (b *builder) draftOf(c change.Change) (draft, bool) {
	name := markdown.Code(c.Resource)
	subject, start := name+" "+c.What, c.Product+": "
	isNew := c.Kind == change.Added || c.Kind == change.Promoted
	switch {
	case isNew && c.Field == "":
		return draft{kind: "new-" + strings.NewReplacer("data source", "datasource", " ", "-").Replace(c.What), before: name}, true
	case isNew:
		return draft{kind: "enhancement", before: start + "added ", field: c.Field, after: " to " + subject}, true
	case c.Kind == change.Deprecated && c.Field == "":
		return draft{kind: "deprecation", before: start + "deprecated " + subject}, true
	case c.Kind == change.Deprecated:
		return draft{kind: "deprecation", before: start + "deprecated ", field: c.Field, after: " of " + subject}, true
	case c.Kind == change.Relaxed && c.Field == "":
		return draft{kind: "enhancement", before: start + c.Text + " for " + name}, true
	case c.Kind == change.Relaxed:
		return draft{kind: "enhancement", before: start + c.Text + " to ", field: c.Field, after: " of " + subject}, true
	case c.Kind != change.Changed || slices.ContainsFunc(b.Findings, func(f Finding) bool {
		return f.Severity == change.Breaking && f.Resource == c.Resource && (f.Field == c.Field || c.Field == "")
	}):
		return draft{}, false
	case c.Field == "":
		return draft{kind: "note", before: start + "changed the behaviour of " + subject}, true
	}
	return draft{kind: "note", before: start + "changed the behaviour of ", field: c.Field, after: " of " + subject}, true
}

// versionMark gives " (beta)" or its like for a note that is not true of every version of its provider.
func (b *builder) versionMark(downstreams []string) string {
	var versions []string
	all := true
	for _, d := range b.head.Project.Downstreams {
		first := named(b.head.Downstreams, downstreams[0])
		switch {
		case d.Target != "provider" || d.Provider != first.Provider:
		case slices.Contains(downstreams, d.Name):
			versions = append(versions, d.Version)
		case named(b.head.Downstreams, d.Name) != nil:
			all = false
		}
	}
	if all || len(versions) == 0 {
		return ""
	}
	return " (" + strings.Join(versions, ", ") + ")"
}
