package api

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// A naming is a rule for names, which end up in Go, HCL and file paths.
type naming struct {
	pattern *regexp.Regexp
	rule    string
}

var (
	identifier = naming{regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]{0,99}$`), "start with a letter and hold only ASCII letters, digits and underscores, 100 at most"}
	fieldName  = naming{regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_.-]*$`), "start with a letter and hold only ASCII letters, digits and underscores (api_name takes any JSON key)"}
	typeName   = naming{regexp.MustCompile(`^[a-z][a-z0-9_]{0,149}$`), "start with a letter and hold only lower-case letters, digits and underscores"}
	lowerWord  = naming{regexp.MustCompile(`^[a-z][a-z0-9]{0,49}$`), "start with a letter and hold only lower-case letters and digits"}
	folderName = naming{regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,99}$`), "start with a letter and hold only ASCII letters, digits, hyphens and underscores"}
)

// validator checks what holds in every version. Package model checks the rest, for each version.
type validator struct {
	*Diagnostics
	product *Product
}

// CheckProviderName applies the rule of the provider key to a name from elsewhere.
func CheckProviderName(name string) error {
	if !lowerWord.pattern.MatchString(name) {
		return fmt.Errorf("the provider's name %q starts every resource's name, so it must %s", name, lowerWord.rule)
	}
	return nil
}

func validate(project *Project, diags *Diagnostics) {
	v := validator{Diagnostics: diags}
	v.downstreams(project.Downstreams)
	var providers []string
	for _, d := range project.Downstreams {
		providers = append(providers, d.Provider)
	}
	for _, p := range project.Products {
		v.product = p
		v.checkProduct()
		if p.Has("name") && len(providers) > 0 && !slices.Contains(providers, p.Provider) {
			v.Warnf(p.At("provider"), "no downstream has the provider %q, so nothing is generated for %s%s", p.Provider, p.Name, Suggest(p.Provider, providers))
		}
		for _, r := range p.Resources {
			v.resource(r)
		}
	}
}

func (v validator) name(src *Source, key, name string, n naming) {
	if src.Has(key) && !n.pattern.MatchString(name) {
		v.Errorf(src.At(key), "%s %q must %s", key, name, n.rule)
	}
}

// unique reports a name that an earlier entry of the same list has.
func (v validator) unique(seen map[string]Pos, name string, pos Pos, what string) {
	if first, repeated := seen[name]; repeated && name != "" {
		v.Errorf(pos, "%s %s is repeated; it is first at %s", what, name, first)
	} else {
		seen[name] = pos
	}
}

func (v validator) regex(pos Pos, key, expression string) {
	if _, err := regexp.Compile(expression); err != nil {
		v.Errorf(pos, "%s is not a valid RE2 expression: %s", key, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
}

// version checks a key that names a version of the product.
func (v validator) version(src *Source, key, name string) {
	var known []string
	for _, version := range v.product.Versions {
		known = append(known, version.Name)
	}
	if src.Has(key) && len(known) > 0 && !slices.Contains(known, name) {
		v.Errorf(src.At(key), "%s is %q, but the product's versions are %s%s", key, name, strings.Join(known, ", "), Suggest(name, known))
	}
}

func (v validator) downstreams(list []*Downstream) {
	seen := map[string]Pos{}
	for _, d := range list {
		v.name(&d.Source, "name", d.Name, folderName)
		v.name(&d.Source, "provider", d.Provider, lowerWord)
		v.unique(seen, strings.ToLower(d.Name), d.At("name"), "the downstream")
		if err := module.CheckImportPath(d.GoModule); err != nil && d.Has("go_module") {
			v.Errorf(d.At("go_module"), "go_module: %v", err)
		}
	}
}

func (v validator) checkProduct() {
	p := v.product
	v.name(&p.Source, "name", p.Name, identifier)
	v.name(&p.Source, "legacy_name", p.LegacyName, identifier)
	v.name(&p.Source, "provider", p.Provider, lowerWord)
	if p.Has("versions") && len(p.Versions) == 0 {
		v.Errorf(p.At("versions"), "versions needs at least one entry")
	}
	seen := map[string]Pos{}
	for _, version := range p.Versions {
		v.unique(seen, version.Name, version.At("name"), "the version")
		if !version.Has("base_url") {
			continue
		}
		v.template(&version.Source, "base_url", version.BaseURL)
		u, err := url.Parse(fillWellFormed(version.BaseURL, "x"))
		if err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" || !strings.HasSuffix(version.BaseURL, "/") {
			v.Errorf(version.At("base_url"), "base_url must be a whole address that ends in a slash, such as https://host/v1/, but is %q", version.BaseURL)
		}
	}
	v.async(p.Async)
	v.retries(p.Retry)
	v.headers(&p.Source, p.Headers)
	v.paging(p.Paging)
}

func (v validator) retries(rules []*Retry) {
	for _, rule := range rules {
		v.regex(rule.At("message"), "message", rule.Message)
		if rule.Has("status") && (rule.Status < 400 || rule.Status > 599) {
			v.Errorf(rule.At("status"), "status must be an HTTP error status, from 400 to 599, but is %d", rule.Status)
		}
	}
}

func (v validator) async(a *Async) {
	if a == nil {
		return
	}
	v.notNegative(&a.Source, "target_occurrences", a.TargetOccurrences)
	if op := a.Operation; op != nil {
		v.timeouts(op.Timeouts)
		v.template(&op.Source, "base_url", op.BaseURL)
		if op.Has("status") && !op.Has("done") {
			v.Errorf(op.At("status"), "an operation with a status needs done, the statuses that end it")
		}
	}
}

func (v validator) timeouts(t *Timeouts) {
	if t == nil {
		return
	}
	const aYear = 365 * 24 * 60
	for key, minutes := range map[string]int{"insert_minutes": t.Insert, "update_minutes": t.Update, "delete_minutes": t.Delete} {
		if minutes < 0 || minutes > aYear {
			v.Errorf(t.At(key), "%s must be from 1 to %d minutes, but is %d", key, aYear, minutes)
		} else if minutes == 0 && t.Has(key) {
			v.Warnf(t.At(key), "%s is 0, so the default of 20 minutes applies", key)
		}
	}
}

func (v validator) notNegative(src *Source, key string, n int) {
	if n < 0 {
		v.Errorf(src.At(key), "%s cannot be negative, but is %d", key, n)
	}
}

var placeholderName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_.]*$`)

// fillWellFormed replaces each placeholder that has a valid name, and leaves the others as they are written.
func fillWellFormed(template, text string) string {
	return mapping.Rewrite(template, func(p mapping.Piece) string {
		if placeholderName.MatchString(p.Name) {
			return text
		}
		return p.String()
	})
}

// template checks how a path's placeholders are written. Package model checks what they name.
func (v validator) template(src *Source, key, template string) {
	if rest := fillWellFormed(template, ""); strings.ContainsAny(rest, "{}") {
		v.Errorf(src.At(key), "%s has a broken placeholder in %q; write one as {{name}}, with two braces on each side and no spaces", key, template)
	}
}

func (v validator) resourceNames() []string {
	names := make([]string, len(v.product.Resources))
	for i, r := range v.product.Resources {
		names[i] = r.Name
	}
	return names
}
