// Package token serves ordinary REST APIs: those that take a token, an API key, a password, OAuth 2
// client credentials or a client certificate.
package token

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// Vendor is the provider's own part. Name is the provider's name, which starts its environment variables.
type Vendor struct{ Name string }

// Schema returns the provider's settings.
func (v Vendor) Schema(products []*lifecycle.Product) map[string]*schema.Schema {
	settings := map[string]*schema.Schema{defaultLabels: {
		Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString},
		Description: "Labels for every resource that has labels.",
	}}
	for _, s := range slices.Concat(allSettings, fallbacks(products)) {
		settings[s.name] = s.schema(v.variable(s.name))
	}
	sdk.CustomEndpoints(settings, v.Name, products)
	return settings
}

// DataSources returns none.
func (Vendor) DataSources() map[string]*schema.Resource { return nil }

// Configure reads the settings. It sends no request.
func (v Vendor) Configure(_ context.Context, d *schema.ResourceData, products []*lifecycle.Product) (*lifecycle.Provider, error) {
	endpoints, err := sdk.ReadCustomEndpoints(d, products)
	if err != nil {
		return nil, err
	}
	c := config{Vendor: v, data: d}
	settings := &mapping.Settings{Values: map[string]string{}, DefaultLabels: sdk.StringMap(d.Get(defaultLabels))}
	for _, s := range fallbacks(products) {
		settings.Values[s.name] = c.text(s.name)
	}
	transport, err := c.transport()
	if err != nil {
		return nil, err
	}
	api, err := c.api(transport)
	if err != nil {
		return nil, err
	}
	client := &rest.Client{Vendor: api, Transport: transport}
	return &lifecycle.Provider{Client: client, Settings: settings, Endpoints: endpoints}, nil
}

// API authorises requests and reads errors. Its zero value sends no credentials.
type API struct {
	// header goes with every request, and secrets are the values in it that no message may show.
	header  http.Header
	secrets []string
	// oauth, if set, supplies the Authorization header.
	oauth *oauthClient
}

// Authorize adds the credentials and the extra headers.
func (a *API) Authorize(ctx context.Context, out *http.Request, _ *rest.Request, _ []byte) ([]string, error) {
	out.Header.Set("Accept", "application/json")
	maps.Copy(out.Header, a.header.Clone())
	out.Host = cmp.Or(a.header.Get("Host"), out.Host)
	secrets := slices.Clone(a.secrets)
	if a.oauth == nil {
		return secrets, nil
	}
	token, err := a.oauth.token(ctx)
	if err != nil {
		return nil, err
	}
	token.SetAuthHeader(out)
	return append(secrets, token.AccessToken), nil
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
func (*API) Transient(e *rest.Error) bool { return isBusy(e.Status) }

func isBusy(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable
}
