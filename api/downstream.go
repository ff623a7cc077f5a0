package api

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// DefaultProvider is the provider of a product or downstream that names none.
const DefaultProvider = "google"

// Downstreams is products/downstreams.yaml.
type Downstreams struct {
	Source
	Downstreams []*Downstream `key:"downstreams,required" doc:"The repositories to generate."`
}

// Downstream is one generated repository.
type Downstream struct {
	Source
	Name     string `key:"name,required" doc:"The repository's name, and its folder in the output."`
	Target   string `key:"target,required" enum:"provider,conversion,module" doc:"What the repository is."`
	Provider string `key:"provider" doc:"The downstream covers the products of this provider. Default: google."`
	Version  string `key:"version" enum:"ga,beta,nightly,alpha,private,internal" doc:"The API version. Default: ga."`
	Auth     string `key:"auth" enum:"google,aws,token" doc:"A provider's credentials and error format. Default: google for the google provider, else token."`
	GoModule string `key:"go_module" doc:"The Go module path. Default: example.com/NAME."`

	Namespace string `key:"namespace" doc:"Where a provider is published: what comes before its name in a source address, as NAMESPACE or HOST/NAMESPACE. Default: the owner in a go_module on github.com, or else example.com/local."`

	Module *Module `key:"module" doc:"What a downstream with the target module holds."`
}

func (d *Downstream) applyDefaults() {
	d.Provider = cmp.Or(d.Provider, DefaultProvider)
	d.Version = cmp.Or(d.Version, VersionOrder[0])
	d.GoModule = cmp.Or(d.GoModule, "example.com/"+d.Name)
	d.Namespace = cmp.Or(d.Namespace, gitHubOwner(d.GoModule), PlaceholderNamespace)
	if d.Provider == DefaultProvider {
		d.Auth = cmp.Or(d.Auth, DefaultProvider)
	}
	d.Auth = cmp.Or(d.Auth, "token")
}

// PlaceholderNamespace is that of a provider that has not said where it is published. Its host is
// reserved for examples, so nobody can serve another provider under it.
const PlaceholderNamespace = "example.com/local"

var namespace = regexp.MustCompile(`^([A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+(:\d+)?/)?[A-Za-z0-9]+(-[A-Za-z0-9]+)*$`)

// CheckNamespace applies the rule of the namespace key.
func CheckNamespace(text string) error {
	if !namespace.MatchString(text) {
		return fmt.Errorf("the namespace %q must be written like acme or registry.example.com/acme, without the provider's name", text)
	}
	return nil
}

// gitHubOwner returns the account that holds a module on GitHub, or "". The Terraform Registry
// publishes a provider under the account that holds its repository.
func gitHubOwner(goModule string) string {
	path, onGitHub := strings.CutPrefix(goModule, "github.com/")
	owner, _, _ := strings.Cut(path, "/")
	if !onGitHub || CheckNamespace(owner) != nil {
		return ""
	}
	return strings.ToLower(owner)
}

// defaultDownstreams serves a root without downstreams.yaml, such as Magic Modules' own.
func defaultDownstreams() []*Downstream {
	return []*Downstream{
		{Name: "terraform-provider-google", Target: "provider"},
		{Name: "terraform-provider-google-beta", Target: "provider", Version: "beta"},
		{Name: "terraform-google-conversion", Target: "conversion", Version: "beta"},
	}
}
