// Package token serves APIs that take a bearer token or an API key.
package token

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// Vendor is the provider's own part. Name is the provider's name, which starts its environment variables.
type Vendor struct{ Name string }

var locations = []string{"project", "region", "zone"}

// Schema returns the provider's settings.
func (v Vendor) Schema(products []*lifecycle.Product) map[string]*schema.Schema {
	settings := map[string]*schema.Schema{"default_labels": {
		Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString},
		Description: "Labels for every resource that has labels.",
	}}
	add := func(name, description string, sensitive bool) {
		variable := strings.ToUpper(v.Name + "_" + name)
		settings[name] = &schema.Schema{
			Type: schema.TypeString, Optional: true, Sensitive: sensitive, DefaultFunc: schema.EnvDefaultFunc(variable, nil),
			Description: description + " Also read from " + variable + ".",
		}
	}
	add("token", "A bearer token.", true)
	add("api_key", "An API key.", true)
	add("api_key_header", "The header that carries the API key. Default: X-API-Key.", false)
	for _, name := range locations {
		add(name, "The "+name+" of resources that have one and name none.", false)
	}
	sdk.CustomEndpoints(settings, v.Name, products)
	return settings
}

// DataSources returns none.
func (Vendor) DataSources() map[string]*schema.Resource { return nil }

// Configure reads the settings.
func (Vendor) Configure(_ context.Context, d *schema.ResourceData, products []*lifecycle.Product) (*lifecycle.Provider, error) {
	endpoints, err := sdk.ReadCustomEndpoints(d, products)
	if err != nil {
		return nil, err
	}
	text := func(name string) string { return strings.TrimSpace(mapping.Text(d.Get(name))) }
	settings := &mapping.Settings{Values: map[string]string{}, DefaultLabels: sdk.StringMap(d.Get("default_labels"))}
	for _, name := range locations {
		settings.Values[name] = text(name)
	}
	api := &API{Token: text("token"), Key: text("api_key"), KeyHeader: cmp.Or(text("api_key_header"), "X-API-Key")}
	return &lifecycle.Provider{Client: &rest.Client{Vendor: api}, Settings: settings, Endpoints: endpoints}, nil
}

// API authorises requests and reads errors.
type API struct{ Token, Key, KeyHeader string }

// Authorize adds whichever of the token and the key are set.
func (a *API) Authorize(_ context.Context, out *http.Request, _ *rest.Request, _ []byte) ([]string, error) {
	out.Header.Set("Accept", "application/json")
	if a.Token != "" {
		out.Header.Set("Authorization", "Bearer "+a.Token)
	}
	if a.Key != "" {
		out.Header.Set(a.KeyHeader, a.Key)
	}
	return []string{a.Token, a.Key}, nil
}

// Explain reads the common shapes of error body, RFC 9457's among them. A JSON API answers in JSON or
// with no body, so any other text comes from something in front of it.
func (*API) Explain(_ *http.Response, body []byte) *rest.Error {
	var parsed any
	err := json.Unmarshal(body, &parsed)
	e := &rest.Error{Message: rest.Words(body), Foreign: err != nil && len(bytes.TrimSpace(body)) > 0}
	for _, path := range []string{"code", "error.code", "error.errors.reason", "errors.code"} {
		if text, ok := mapping.Dig(parsed, path).(string); ok && text != "" && !slices.Contains(e.Reasons, text) {
			e.Reasons = append(e.Reasons, text)
		}
	}
	return e
}

// Transient reports whether an error passes by itself. A 500 or 502 is not assumed to, as many APIs
// answer a bad request with one. A retry rule can add them.
func (*API) Transient(e *rest.Error) bool {
	return e.Status == http.StatusTooManyRequests || e.Status == http.StatusServiceUnavailable
}
