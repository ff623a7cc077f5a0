package conversion

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target/provider"
	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/iam"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

var (
	// hostRegion is the part of a host that names a region, with * for its placeholder, as in *-things.example.com.
	hostRegion = regexp.MustCompile(`\*[-.]?(rep\.)?`)
	apiVersion = regexp.MustCompile(`^(v\d\w*|alpha|beta)$`)
)

// service names a product's API as the inventory does.
func service(p *model.Product) *cai.Service {
	_, address, _ := strings.Cut(cmp.Or(p.Version.CAIBaseURL, p.Version.BaseURL), "://")
	steps := strings.Split(address, "/")
	globalHost := hostRegion.ReplaceAllString(mapping.FillAll(steps[0], "*"), "")
	s := &cai.Service{Host: cmp.Or(strings.Trim(p.Def.CAIAssetService, "/"), globalHost), Version: "v1"}
	if i := slices.IndexFunc(steps, apiVersion.MatchString); i >= 0 {
		s.Version = steps[i]
	}
	return s
}

// definition ties a resource's table to its asset type.
func definition(project *api.Project, r *model.Resource) *cai.Definition {
	d := &cai.Definition{
		Service: service(r.Product), Kind: kind(r), Name: assetName(r),
		Provider: providerAt(project, r, r.MinVersion), Rules: rules(project, r), Mapping: r.Table.Mapping,
	}
	if formats := r.Table.ImportFormats; len(formats) > 0 {
		d.ImportID = formats[0]
	}
	collection := path(cmp.Or(r.Def.CAIBaseURL, r.BaseURL))
	if slices.ContainsFunc(mapping.Placeholders(collection), func(name string) bool { return !slices.Contains(mapping.Placeholders(d.Name), name) }) {
		d.Collection = collection
	}
	return d
}

// policy ties a resource's IAM resources to its asset type. They give an asset the name that the
// resource does, if they have the same attributes to make it from.
func policy(project *api.Project, r *model.Resource) *cai.Policy {
	t := r.IAM.Table
	name := mapping.RenamePlaceholder(assetName(r), "name", t.Attribute)
	if !slices.Equal(mapping.Placeholders(name), t.Attributes()) {
		name = path(t.Path)
	}
	return &cai.Policy{
		Service: service(r.Product), Kind: kind(r), Name: name, Provider: providerAt(project, r, r.IAM.MinVersion),
		Parent: &iam.Parent{Type: t.Type, Path: t.Path, Attribute: t.Attribute, Formats: t.Formats, ShortName: t.ShortName},
	}
}

// kind is the second half of the asset type. A resource that is only an item inside an object keeps
// its own name, so that it is not taken for that object.
func kind(r *model.Resource) string {
	if r.Table.Nested != nil {
		return cmp.Or(r.Def.CAIResourceKind, r.Name)
	}
	return cmp.Or(r.Def.CAIResourceKind, r.Def.APIResourceTypeKind, r.Name)
}

// assetName returns the template of the resource's path. The Terraform id is the best guide, unless
// it is only a row of values.
func assetName(r *model.Resource) string {
	id := r.Table.Mapping.ID
	names := mapping.Placeholders(id)
	switch {
	case r.Def.CAIAssetNameFormat != "":
		return r.Def.CAIAssetNameFormat
	case r.Def.CAIBaseURL != "" && len(names) > 0:
		last := "/" + mapping.Piece{Name: names[len(names)-1]}.String()
		return strings.TrimSuffix(r.Def.CAIBaseURL, last) + last
	case !hasWords(id) && hasWords(path(r.SelfLink)) && r.Table.Nested == nil:
		return path(r.SelfLink)
	}
	return path(id)
}

func hasWords(template string) bool {
	return slices.ContainsFunc(mapping.Pieces(template), func(p mapping.Piece) bool { return len(p.Text) > 1 })
}

// path drops a template's query, and an API version at its start.
func path(template string) string {
	template, _, _ = strings.Cut(strings.TrimPrefix(template, "/"), "?")
	if first, rest, _ := strings.Cut(template, "/"); apiVersion.MatchString(first) {
		return rest
	}
	return template
}

// providerAt names the provider downstream of a version, or gives "" for the default one.
func providerAt(project *api.Project, r *model.Resource, version string) string {
	for _, d := range project.Downstreams {
		if d.Target == "provider" && d.Provider == r.Product.Def.Provider && d.Version == version {
			return provider.TypeName(d.Name)
		}
	}
	return ""
}

func rules(project *api.Project, r *model.Resource) (list []*cai.Rule) {
	hasHooks := len(hooksOf(r)) > 0
	for f := range model.Walk(r.Fields) {
		rule := &cai.Rule{Path: f.Path(), OneOf: model.Dotted(f.ExactlyOneOf...)}
		if !hasTwin(r, f) {
			rule.Provider = providerAt(project, r, f.MinVersion)
		}
		if hasHooks {
			rule.Values = f.Enum
		}
		others := func(paths []string) []string {
			if paths = slices.DeleteFunc(paths, func(path string) bool { return path == rule.Path }); len(paths) == 0 {
				return nil
			}
			return paths
		}
		rule.Conflicts, rule.With = others(model.Dotted(slices.Concat(f.Conflicts, f.ExactlyOneOf)...)), others(model.Dotted(f.RequiredWith...))
		if rule.OneOf == nil {
			rule.OneOf = model.Dotted(f.AtLeastOneOf...)
		}
		// Each member of a group repeats it, and once is enough.
		if slices.ContainsFunc(list, func(earlier *cai.Rule) bool { return slices.Equal(earlier.OneOf, rule.OneOf) }) {
			rule.OneOf = nil
		}
		if f.Settable() && (len(rule.Conflicts)+len(rule.OneOf)+len(rule.With)+len(rule.Values) > 0 || rule.Provider != "") {
			list = append(list, rule)
		}
	}
	return list
}

// hasTwin reports whether another version defines a field of the same name in its own way.
func hasTwin(r *model.Resource, f *model.Field) bool {
	siblings := r.Def.Properties
	if f.Parent != nil && f.Parent.Def != nil {
		siblings = f.Parent.Def.Children()
	}
	return f.Def != nil && slices.ContainsFunc(siblings, func(other *api.Field) bool { return other != f.Def && other.Name == f.Def.Name })
}
