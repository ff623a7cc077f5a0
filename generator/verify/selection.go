package verify

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target/docs"
)

// selection is the part of a root that a provider is built from.
type selection struct {
	session *generator.Session
	model   *model.Model
	// types has what a configuration can name. A data source's name starts with "data.".
	types map[string]bool
}

// needed selects the suites' resources, and whatever else of the root their examples use.
func (r *run) needed(root *Root, suites []*suite) selection {
	wanted := typesUsedBy(suites)
	names := slices.Collect(maps.Keys(wanted))
	session := wholeSession(root)
	chosen := session.Model(r.downstream).Filter(nil, func(res *model.Resource) bool {
		wantedForIAM := slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, res.Type+"_iam_") })
		return len(res.Missing()) == 0 && (wanted[res.Type] || wantedForIAM)
	})
	return selection{session: session, model: chosen, types: typesServed(r.downstream, chosen)}
}

// typesUsedBy returns the suites' own types and those in their examples, without any "data." prefix.
func typesUsedBy(suites []*suite) map[string]bool {
	types := map[string]bool{}
	for _, s := range suites {
		if s.Skipped {
			continue
		}
		types[s.Resource.Type] = true
		for _, example := range s.examples {
			for _, name := range example.types {
				types[strings.TrimPrefix(name, "data.")] = true
			}
		}
	}
	return types
}

// wholeSession loads all of a root of which only a part was chosen, since examples and hooks may use
// other products. If the rest has errors, the chosen part has to do.
func wholeSession(root *Root) *generator.Session {
	if !root.Partial() {
		return root.Session
	}
	opts := root.Options
	opts.Products, opts.Resource = nil, ""
	whole, err := generator.Open(opts)
	if err != nil || whole.Diagnostics.HasErrors() {
		return root.Session
	}
	return whole
}

// typesServed returns the resources and data sources of the provider that is built from a model.
func typesServed(d *api.Downstream, m *model.Model) map[string]bool {
	types := map[string]bool{}
	for r := range m.Resources() {
		types[r.Type] = !r.IAMOnly
		types["data."+r.Type] = r.DataSource
		if r.IAM == nil {
			continue
		}
		for _, suffix := range []string{"_iam_policy", "_iam_binding", "_iam_member"} {
			types[r.Type+suffix] = true
		}
		types["data."+r.Type+"_iam_policy"] = true
	}
	for _, name := range docs.VendorDataSources(d) {
		types["data."+name] = true
	}
	return types
}
