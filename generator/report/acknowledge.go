package report

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/report/change"
)

// AcknowledgementFile, in the root, lists the findings that reviewers have accepted.
const AcknowledgementFile = api.AcknowledgementFile + ".yaml"

// entry accepts the findings of one rule about one resource or field.
type entry struct {
	api.Source
	Rule     string `key:"rule"`
	Resource string `key:"resource"`
	Field    string `key:"field"`
	Reason   string `key:"reason"`
}

func (e *entry) covers(rule, resource, field string) bool {
	return e.Rule == rule && e.Resource == resource && e.Field == field
}

// acknowledge applies the entries that the change adds. One that the base has too was for an earlier
// change, and must not let a second one through.
func (b *builder) acknowledge() error {
	entries, diags := readEntries(b.opts.Head.Root)
	if diags.HasErrors() {
		return Invalid{diags}
	}
	spent, _ := readEntries(b.opts.Base.Root) // this change may be the one that fixes its errors
	for _, e := range entries {
		if slices.ContainsFunc(spent, func(old *entry) bool { return old.covers(e.Rule, e.Resource, e.Field) && old.Reason == e.Reason }) {
			continue
		}
		used := false
		for i, f := range b.Findings {
			if e.covers(f.Rule, f.Resource, f.Field) {
				b.Findings[i].Acknowledged, used = e.Reason, true
			}
		}
		if !used && len(b.opts.Downstreams) == 0 {
			b.add(change.Finding{
				Rule: change.UnusedEntry, Resource: e.Resource, Field: e.Field, Pos: e.Pos,
				Message: "no finding matches the entry for " + markdown.Code(strings.TrimSpace(e.Rule+" "+e.Resource+" "+e.Field)),
			})
		}
	}
	return nil
}

// CheckAcknowledgements reports the mistakes in a root's acknowledgements.
func CheckAcknowledgements(root string) api.Diagnostics {
	_, diags := readEntries(root)
	return diags
}

func readEntries(root string) ([]*entry, api.Diagnostics) {
	entries, diags := api.ReadList[entry](root, api.AcknowledgementFile)
	var rules []string
	for _, rule := range change.Rules {
		rules = append(rules, rule.Name)
	}
	for _, e := range entries {
		e.Reason = markdown.Line(e.Reason)
		if e.Rule == "" || e.Reason == "" {
			diags.Errorf(e.Pos, "an entry needs a rule and a reason, and the finding's resource and field")
		} else if !slices.Contains(rules, e.Rule) {
			diags.Errorf(e.Pos, "there is no rule %q%s", e.Rule, api.Suggest(e.Rule, rules))
		}
	}
	return entries, diags.Sorted()
}
