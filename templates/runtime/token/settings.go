package token

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// setting is a provider setting that also has an environment variable.
type setting struct {
	name, description string
	// kind is text if it is not set.
	kind      schema.ValueType
	sensitive bool
}

const defaultLabels = "default_labels"

var allSettings = []setting{
	{name: "token", description: "A token for the Authorization header.", sensitive: true},
	{name: "token_scheme", description: "The word before the token. Default: Bearer."},
	{name: "api_key", description: "An API key.", sensitive: true},
	{name: "api_key_header", description: "The header that carries the API key. Default: X-API-Key."},

	{name: "username", description: "The user, for basic authentication."},
	{name: "password", description: "The password, for basic authentication.", sensitive: true},

	{name: "client_id", description: "The client's id, for OAuth 2 client credentials."},
	{name: "client_secret", description: "The OAuth 2 client's secret.", sensitive: true},
	{name: "token_url", description: "The address that gives the OAuth 2 client its tokens."},
	{name: "scopes", description: "The scopes that the OAuth 2 client asks for.", kind: schema.TypeList},
	{name: "token_parameters", description: "More parameters for token_url, such as audience.", kind: schema.TypeMap},

	{name: "ca_cert", description: "Certificate authorities to trust beside the system's: PEM, or a file's path."},
	{name: "client_cert", description: "A certificate to show to the server: PEM, or a file's path."},
	{name: "client_key", description: "The private key of client_cert: PEM, or a file's path.", sensitive: true},
	{name: "headers", description: "More headers for every request to the API.", kind: schema.TypeMap, sensitive: true},
}

// fallbacks returns the settings that the products' definitions ask for. The provider's own are never
// among them, so no definition can copy a credential into a field.
func fallbacks(products []*lifecycle.Product) (wanted []setting) {
	for _, p := range products {
		for _, name := range p.Settings {
			isNamed := func(s setting) bool { return s.name == name }
			isOwn := slices.ContainsFunc(allSettings, isNamed) || name == defaultLabels
			if !isOwn && !slices.ContainsFunc(wanted, isNamed) {
				wanted = append(wanted, setting{name: name, description: "The " + name + " of resources that have one and name none."})
			}
		}
	}
	return wanted
}

// schema has no default from the environment, because config must know where each value comes from.
func (s setting) schema(variable string) *schema.Schema {
	out := &schema.Schema{Type: schema.TypeString, Optional: true, Sensitive: s.sensitive}
	if s.kind != schema.TypeInvalid {
		out.Type, out.Elem = s.kind, &schema.Schema{Type: schema.TypeString}
	}
	form := map[schema.ValueType]string{schema.TypeList: ", with spaces between them", schema.TypeMap: ", as a JSON object"}
	out.Description = s.description + " Also read from " + variable + form[s.kind] + "."
	return out
}

func (v Vendor) variable(name string) string { return strings.ToUpper(v.Name + "_" + name) }

// config reads each setting from the provider block, or else from the environment.
type config struct {
	Vendor
	data *schema.ResourceData
}

// inBlock reports whether the provider block gives a setting a value.
func (c config) inBlock(name string) bool {
	_, set := c.data.GetOk(name)
	return set
}

// inEnvironment is false for a setting that the block writes, even as "".
func (c config) inEnvironment(name string) bool {
	if block := c.data.GetRawConfig(); !block.IsNull() && !block.GetAttr(name).IsNull() {
		return false
	}
	return !c.inBlock(name) && strings.TrimSpace(os.Getenv(c.variable(name))) != ""
}

// source names a setting as the user has written it.
func (c config) source(name string) string {
	if c.inEnvironment(name) {
		return c.variable(name)
	}
	return name
}

// exact returns a setting with any spaces around it, which a password may have.
func (c config) exact(name string) string {
	if c.inEnvironment(name) {
		return os.Getenv(c.variable(name))
	}
	return mapping.Text(c.data.Get(name))
}

func (c config) text(name string) string { return strings.TrimSpace(c.exact(name)) }

func (c config) list(name string) (items []string) {
	if c.inEnvironment(name) {
		return strings.Fields(c.text(name))
	}
	for _, item := range mapping.Items(c.data.Get(name)) {
		items = append(items, mapping.Text(item))
	}
	return items
}

func (c config) pairs(name string) (map[string]string, error) {
	if !c.inEnvironment(name) {
		return sdk.StringMap(c.data.Get(name)), nil
	}
	var pairs map[string]string
	if json.Unmarshal([]byte(c.text(name)), &pairs) != nil {
		// The parser's message could show a part of a secret.
		return nil, fmt.Errorf(`%s must be a JSON object of strings, such as {"name": "value"}`, c.source(name))
	}
	return pairs, nil
}

// needs refuses a setting that is given without another.
func (c config) needs(name, other string) error {
	if c.text(name) != "" && c.text(other) == "" {
		return fmt.Errorf("%s is set, so %s or %s must be too", c.source(name), other, c.variable(other))
	}
	return nil
}
