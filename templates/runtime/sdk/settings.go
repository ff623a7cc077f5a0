package sdk

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Endpoint checks a base address that a user has set, and ends it with a slash.
func Endpoint(setting, address string) (string, error) {
	u, err := url.Parse(mapping.FillAll(address, "x"))
	isWebAddress := err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http")
	if !isWebAddress || u.RawQuery != "" {
		// The value is not shown, as it may hold a password or a key.
		return "", fmt.Errorf("%s must be an address such as https://host/v1/, with no query", setting)
	}
	return strings.TrimSuffix(address, "/") + "/", nil
}

// CustomEndpoints gives each product a setting NAME_custom_endpoint, with the environment variable
// PREFIX_NAME_CUSTOM_ENDPOINT.
func CustomEndpoints(settings map[string]*schema.Schema, prefix string, products []*lifecycle.Product) {
	for _, p := range products {
		settings[p.Name+"_custom_endpoint"] = &schema.Schema{
			Type: schema.TypeString, Optional: true,
			Description: "The API's address, in place of " + p.BaseURL + ".",
			DefaultFunc: schema.EnvDefaultFunc(strings.ToUpper(prefix+"_"+p.Name+"_custom_endpoint"), nil),
		}
	}
}

// ReadCustomEndpoints reads the settings that CustomEndpoints added.
func ReadCustomEndpoints(d *schema.ResourceData, products []*lifecycle.Product) (map[string]string, error) {
	endpoints := map[string]string{}
	for _, p := range products {
		setting := p.Name + "_custom_endpoint"
		endpoints[p.Name] = p.BaseURL
		if address := mapping.Text(d.Get(setting)); address != "" {
			checked, err := Endpoint(setting, address)
			if err != nil {
				return nil, err
			}
			endpoints[p.Name] = checked
		}
	}
	return endpoints, nil
}

// StringMap reads a setting that is a map of strings.
func StringMap(v any) map[string]string {
	out := map[string]string{}
	for k, entry := range mapping.AsObject(v) {
		out[k] = mapping.Text(entry)
	}
	return out
}

// Path reads a setting that names a file, perhaps under ~/.
func Path(setting string) string {
	if rest, ok := strings.CutPrefix(setting, "~/"); ok {
		home, _ := os.UserHomeDir() // without a home, the file is not found
		return filepath.Join(home, rest)
	}
	return setting
}

// UnusedEndpoint describes the address of a product that the provider lacks. The docs leave these out.
const UnusedEndpoint = "Has no effect: the provider lacks this product."

// Refuse checks a setting that the provider cannot honour and must not ignore. It accepts only the
// given values, which ask for nothing, and gives the reason for any other.
func Refuse(reason string, accepted ...any) func(any, string) ([]string, []error) {
	return func(v any, name string) ([]string, []error) {
		if slices.Contains(accepted, v) {
			return nil, nil
		}
		setting, _, _ := strings.Cut(name, ".")
		return nil, []error{fmt.Errorf("%s is not supported: %s", setting, reason)}
	}
}
