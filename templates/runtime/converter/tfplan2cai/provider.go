package tfplan2cai

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/gcp"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const (
	defaultLabels    = "default_labels"
	attributionLabel = "add_terraform_attribution_label"
)

var (
	locationSettings = []string{"project", "region", "zone"}
	// copiedSettings are those that a provider copies into its resources, with no mark.
	copiedSettings = append(slices.Clip(locationSettings), defaultLabels)
)

// provider is what a plan shows of a provider's configuration.
type provider struct {
	key       string
	arguments expressions
	// settings has a placeholder for each location that is not known or must not be shown.
	settings *mapping.Settings
	// standIns says why, for each of those placeholders.
	standIns map[string]string
	secrecy  map[string]secrecy
	// withheld has the value behind a placeholder, where the plan shows it.
	withheld map[string]string
	// labelSecrets has a text for each use of a sensitive variable in default_labels. It is empty
	// if anything sensitive may get there in another way.
	labelSecrets []string
	// given has the locations that the user has passed, and open the values of ordinary variables.
	given, open map[string]bool
}

// configure reads the configuration of each resource block, with that of its provider. The block
// with no address stands for a resource that the configuration lacks.
func (s *source) configure(doc *document, opts *Options) {
	trace, providers := newTracer(doc, s.secrets), map[string]*provider{}
	providerAt := func(key string) *provider {
		key = doc.Configuration.providerKey(key)
		if providers[key] == nil {
			providers[key] = newProvider(key, trace, opts)
		}
		return providers[key]
	}
	s.blocks = map[string]written{"": {provider: providerAt("google")}}
	doc.eachBlock(func(path modulePath, b *block) {
		s.blocks[path.prefix()+b.Address] = written{
			arguments: b.Expressions, provider: providerAt(b.ProviderKey),
			secretPolicy: trace.expression(path, b.Expressions["policy_data"]) == secret,
		}
	})
	s.learnSettings(doc)
	for _, p := range providers {
		p.finish()
	}
}

func newProvider(key string, trace *tracer, opts *Options) *provider {
	config := trace.doc.Configuration.Providers[key]
	p := &provider{
		key: key, arguments: config.Expressions, settings: gcp.NewSettings(), open: openValues(trace.doc),
		standIns: map[string]string{}, secrecy: map[string]secrecy{}, withheld: map[string]string{}, given: map[string]bool{},
	}
	for _, name := range copiedSettings {
		p.secrecy[name] = trace.expression(pathOf(config.Module), p.arguments[name])
		if p.secrecy[name] == doubtful && slices.Contains(opts.NotSensitive, name) {
			p.secrecy[name] = public
		}
	}
	p.setLocation("project", opts.Project, opts.DefaultProject)
	p.setLocation("region", opts.Region, opts.DefaultRegion)
	p.setLocation("zone", opts.Zone, opts.DefaultZone)

	p.settings.DefaultLabels = map[string]string{}
	for k, v := range mapping.AsObject(p.constant(defaultLabels)) {
		p.settings.DefaultLabels[k] = mapping.Text(v)
	}
	p.labelSecrets = usedSecrets(trace, pathOf(config.Module), p.arguments.get(defaultLabels))
	if p.computes(attributionLabel) || mapping.Text(p.constant(attributionLabel)) == "false" {
		p.settings.Attribution = nil
	}
	return p
}

// openValues returns the texts in the root module's variables that are not sensitive.
func openValues(doc *document) map[string]bool {
	open := map[string]bool{}
	for name := range doc.Variables {
		if !doc.Configuration.Root.Variables[name].secret() {
			mapping.Leaves(doc.variable(name), func(leaf any) { open[mapping.Text(leaf)] = true })
		}
	}
	return open
}

func (p *provider) constant(name string) any { return decode(p.arguments.get(name).Constant) }

// computes reports whether a setting is an expression, whose value a plan does not hold.
func (p *provider) computes(name string) bool {
	return p.arguments[name] != nil && p.arguments.get(name).Constant == nil
}

// setLocation leaves a setting out of the values if it is computed. The environment is no guide to
// that, as the provider looks there only for what its configuration lacks.
func (p *provider) setLocation(name, override, environment string) {
	p.given[override], p.given[environment] = true, true
	constant := mapping.Text(p.constant(name))
	switch {
	case override != "":
		p.settings.Values[name] = override
	case constant != "":
		p.settings.Values[name], p.given[constant] = constant, true
	case !p.computes(name):
		p.settings.Values[name] = environment
	}
}

func (p *provider) lacks(name string) bool {
	_, known := p.settings.Values[name]
	return !known
}

// hides reports whether a planned text must be withheld, if it may be a copy of a setting.
func (p *provider) hides(setting, text string) bool {
	if p.given[text] || text == "" {
		return false
	}
	return p.secrecy[setting] == secret || p.secrecy[setting] == doubtful && !p.open[text]
}

// finish puts a placeholder in each setting that is still not known.
func (p *provider) finish() {
	values := p.settings.Values
	if p.lacks("zone") && !p.lacks("region") && values["region"] == "" {
		values["region"] = cai.Placeholder(p.key, "region")
		p.standIns[values["region"]] = "a placeholder stands for the region of the provider's zone, " + p.whyMissing("zone")
	}
	for _, name := range locationSettings {
		if p.lacks(name) {
			values[name] = cai.Placeholder(p.key, name)
			p.standIns[values[name]] = fmt.Sprintf("a placeholder stands for the provider's %s, %s", name, p.whyMissing(name))
		}
	}
}

// whyMissing says why a computed setting is not in an asset, and what would put it there.
func (p *provider) whyMissing(name string) string {
	origin := "a function"
	if refs := distinct(p.arguments.get(name).uses()); len(refs) > 0 {
		origin = strings.Join(refs, " and ")
	}
	switch p.secrecy[name] {
	case secret:
		return "which is sensitive"
	case doubtful:
		return fmt.Sprintf("which comes from %s and may be sensitive; if it is not, pass --not-sensitive %s", origin, name)
	}
	return fmt.Sprintf("which is computed from %s in a way that the plan does not show; pass --%s", origin, name)
}
