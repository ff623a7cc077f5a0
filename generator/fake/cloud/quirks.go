package cloud

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake/generic"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// ReadQuirks reads a product's fake/quirks.yaml.
func ReadQuirks(project *api.Project, p *api.Product) (generic.Quirks, api.Diagnostics) {
	quirks, diags := api.ReadFakeFile[[]*generic.Quirk](project, p, api.QuirksFile)
	if diags.HasErrors() {
		return nil, diags // a quirk with a key that was refused would seem to do nothing
	}
	for _, list := range quirks {
		for _, quirk := range list {
			if err := quirk.Check(); err != nil {
				diags.Errorf(quirk.Pos, "%v", err)
			}
		}
	}
	return quirks, diags
}

// CheckQuirkPaths warns of each quirk that names JSON which the resource does not have, since verify
// would pass without it. A hook's Go may read any JSON, so with one a path counts only if it looks misspelt.
func CheckQuirkPaths(r *model.Resource, quirks []*generic.Quirk) (diags api.Diagnostics) {
	if len(quirks) == 0 {
		return nil
	}
	hasOwnGo := slices.ContainsFunc(r.Hooks, func(h *model.Hook) bool { return h.Folder != "" })
	known := jsonPaths{}
	known.add(r, "", r.Fields)
	for _, quirk := range quirks {
		for key, path := range map[string]string{"field": quirk.Field, "when_set": quirk.WhenSet} {
			if path == "" || known.has(path) {
				continue
			}
			if near := api.Suggest(path, slices.Sorted(maps.Keys(known))); near != "" || !hasOwnGo {
				diags.Warnf(quirk.At(key), "%s has no field with the JSON path %s, so the quirk has no effect%s", r.Name, path, near)
			}
		}
	}
	return diags
}

// jsonPaths has the dotted paths in a resource's JSON. A path is true if it may hold any keys.
type jsonPaths map[string]bool

func (p jsonPaths) add(r *model.Resource, prefix string, fields []*model.Field) {
	for _, f := range fields {
		for _, own := range slices.Compact([]string{f.API, cmp.Or(f.ReadFrom, f.API)}) {
			path := prefix
			for step := range strings.FieldsFuncSeq(own, func(c rune) bool { return c == '.' }) {
				path += step
				if _, seen := p[path]; !seen {
					p[path] = false
				}
				path += "."
			}
			if path != prefix && (f.Kind == mapping.Map || f.Kind == mapping.NamedBlocks || generic.HoldsJSON(r, f)) {
				p[strings.TrimSuffix(path, ".")] = true
			}
			p.add(r, path, f.Children)
		}
	}
}

func (p jsonPaths) has(path string) bool {
	for i, c := range path {
		if c == '.' && p[path[:i]] {
			return true
		}
	}
	_, found := p[path]
	return found
}

// Quirks returns what is known of how the server treats a resource.
func (b *Blueprint) Quirks(r *model.Resource) generic.Behaviour { return b.productOf(r).quirks[r.Name] }
