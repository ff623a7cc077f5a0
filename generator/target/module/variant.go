package module

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/generator/target/provider"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
)

// variant is one module, at one version and with its features applied.
type variant struct {
	name, dir, version string
	pos                api.Pos
	features           []string
	paragraphs         []string
	provider           providerView
	resources          []*resource
	variables          []*variable
	outputs            []*result
	// example has the name of each input of the example, and its value in HCL.
	example []argument
}

func (v *variant) exampleDir() string { return "examples/" + v.name }

// argument is a name and an HCL expression.
type argument struct{ Name, Value string }

// providerView is the provider that a variant needs. Source and Version are HCL.
type providerView struct {
	Name, Source, Version, Terraform string
	// source is Source as plain text.
	source string
}

// terraformVersion is the oldest Terraform that the modules are known to work with.
const terraformVersion = ">= 1.9"

var (
	folderName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,99}$`)
	identifier = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	namespace  = regexp.MustCompile(`^([A-Za-z0-9.-]+(:\d+)?/)?[A-Za-z0-9][A-Za-z0-9-]*$`)
)

// resolver turns one downstream's declaration into variants.
type resolver struct {
	api.Diagnostics
	in  *target.Input
	def *api.Module
	// incomplete is set if a run for some products or resources lacks one that the module needs.
	incomplete bool
}

// resolve returns the variants of a downstream. There are none if the run leaves out one of the
// module's resources, so that such a run leaves the module as it is.
func resolve(in *target.Input) ([]*variant, api.Diagnostics) {
	r := &resolver{in: in, def: in.Downstream.Module}
	if r.def == nil {
		r.Errorf(in.Downstream.At("target"), "%s has the target module, but lacks the key module", in.Downstream.Name)
		return nil, r.Diagnostics
	}
	r.checkDeclaration()
	defs := r.def.Variants
	if len(defs) == 0 {
		defs = []*api.Variant{{Source: r.def.Source, Name: "basic"}}
	}
	var variants []*variant
	for i, def := range defs {
		v := r.variant(def)
		if i > 0 {
			v.dir = "modules/" + v.name
		}
		variants = append(variants, v)
	}
	if r.incomplete {
		return nil, nil
	}
	return variants, r.Sorted()
}

func (r *resolver) checkDeclaration() {
	def := r.def
	if def.Has("provider_namespace") && !namespace.MatchString(def.ProviderNamespace) {
		r.Errorf(def.At("provider_namespace"), "provider_namespace is written NAMESPACE or HOST/NAMESPACE, not %q", def.ProviderNamespace)
	}
	if !def.Has("provider_namespace") && len(r.providers()) == 0 {
		r.Warnf(def.Pos, "no downstream builds the %s provider, so the module needs provider_namespace to say whose it uses", r.in.Downstream.Provider)
	}
	if _, err := version.NewConstraint(def.ProviderVersion); def.Has("provider_version") && err != nil {
		r.Errorf(def.At("provider_version"), "provider_version must be a constraint such as \">= 1.2\", but is %q", def.ProviderVersion)
	}
	if len(def.Resources) == 0 {
		r.Errorf(def.At("resources"), "a module needs one resource or more")
	}
	checkResources := func(defs []*api.ModuleResource) {
		seen := map[string]api.Pos{}
		for _, res := range defs {
			r.claim(seen, "resource", res.Name, identifier, res.At("name"))
		}
	}
	checkResources(def.Resources)
	features, variants := map[string]api.Pos{}, map[string]api.Pos{}
	for _, f := range def.Features {
		r.claim(features, "feature", f.Name, folderName, f.At("name"))
		checkResources(f.Resources)
		if !slices.ContainsFunc(def.Variants, func(v *api.Variant) bool { return slices.Contains(v.Features, f.Name) }) {
			r.Warnf(f.At("name"), "no variant has the feature %s", f.Name)
		}
	}
	for _, v := range def.Variants {
		r.claim(variants, "variant", v.Name, folderName, v.At("name"))
	}
}

// claim reports a name that has the wrong form or is taken.
func (r *resolver) claim(seen map[string]api.Pos, what, name string, form *regexp.Regexp, pos api.Pos) {
	first, taken := seen[name]
	switch {
	case !form.MatchString(name):
		r.Errorf(pos, "the %s name %q must match %s", what, name, form)
	case taken:
		r.Errorf(pos, "the module has two of the %s %s; the other is from %s", what, name, first)
	default:
		seen[name] = pos
	}
}

func (r *resolver) variant(def *api.Variant) *variant {
	v := &variant{
		name: def.Name, version: cmp.Or(def.Version, r.in.Downstream.Version), pos: def.Pos,
		features: def.Features, paragraphs: []string{r.def.Description},
	}
	v.provider = r.provider(v.version)
	parts, example := slices.Clone(r.def.Resources), map[string]*api.Value{}
	maps.Copy(example, r.def.Example)
	var known []string
	for _, f := range r.def.Features {
		known = append(known, f.Name)
	}
	for _, name := range def.Features {
		if !slices.Contains(known, name) {
			r.Errorf(def.At("features"), "the module has no feature %q%s", name, api.Suggest(name, known))
			continue
		}
		feature := r.def.Features[slices.Index(known, name)]
		parts, v.paragraphs = append(parts, feature.Resources...), append(v.paragraphs, feature.Description)
		maps.Copy(example, feature.Example)
	}

	before := r.Count(api.Error)
	for i, part := range parts {
		same := func(other *api.ModuleResource) bool { return other.Name == part.Name }
		if slices.IndexFunc(parts, same) == i {
			r.resource(v, slices.DeleteFunc(slices.Clone(parts), func(other *api.ModuleResource) bool { return !same(other) }))
		}
	}
	for _, res := range v.resources {
		for _, from := range res.inherits {
			r.inherit(v, res, from)
		}
	}
	r.variables(v)
	// With a resource missing, the example would only repeat that.
	if r.Count(api.Error) == before && !r.incomplete {
		r.example(v, example)
	}
	return v
}

// provider names the provider downstream that has this version. If there is none, the name follows
// the custom of NAME and NAME-beta, in the namespace of another version.
func (r *resolver) provider(apiVersion string) providerView {
	name := strings.TrimSuffix(r.in.Downstream.Provider+"-"+apiVersion, "-"+api.VersionOrder[0])
	publisher := api.PlaceholderNamespace
	if all := r.providers(); len(all) > 0 {
		publisher = all[0].Namespace
		if i := slices.IndexFunc(all, func(d *api.Downstream) bool { return d.Version == apiVersion }); i >= 0 {
			name, publisher = provider.TypeName(all[i].Name), all[i].Namespace
		}
	}
	source := cmp.Or(r.def.ProviderNamespace, publisher) + "/" + name
	return providerView{
		Name: name, source: source, Source: hcltext.Quote(source),
		Version: hcltext.Quote(cmp.Or(r.def.ProviderVersion, ">= 0.0.0")), Terraform: hcltext.Quote(terraformVersion),
	}
}

// providers lists the downstreams that build the module's provider.
func (r *resolver) providers() []*api.Downstream {
	return slices.DeleteFunc(slices.Clone(r.in.Project.Downstreams), func(d *api.Downstream) bool {
		return d.Target != "provider" || d.Provider != r.in.Downstream.Provider
	})
}

// find returns a resource of a variant's version. It reports one that is missing.
func (r *resolver) find(v *variant, def *api.ModuleResource) *model.Resource {
	var known []string
	for res := range r.in.ModelAt(v.version).Resources() {
		if res.Type == def.Type && !res.IAMOnly {
			return res
		}
		known = append(known, res.Type)
	}
	switch {
	case def.Type == "":
		r.Errorf(def.Pos, "the resource %s lacks the key type", def.Name)
	case r.in.Partial:
		r.incomplete = true
	default:
		r.Errorf(def.At("type"), "the %s version of the %s provider has no resource %s%s", v.version, r.in.Downstream.Provider, def.Type, api.Suggest(def.Type, known))
	}
	return nil
}
