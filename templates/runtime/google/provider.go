// Package google holds what is particular to Google Cloud: provider settings, credentials and errors.
package google

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/tfloom/tfloom/templates/runtime/gcp"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// Vendor is the Google provider's own part. Name is the provider's name.
type Vendor struct{ Name string }

// Schema returns the provider's settings: all that HashiCorp's provider has, under the same names.
func (v Vendor) Schema(products []*lifecycle.Product) map[string]*schema.Schema {
	text := func(description string, variables ...string) *schema.Schema {
		return &schema.Schema{Type: schema.TypeString, Optional: true, Description: description, DefaultFunc: schema.MultiEnvDefaultFunc(variables, nil)}
	}
	oneOf := func(description string, values ...string) *schema.Schema {
		return &schema.Schema{Type: schema.TypeString, Optional: true, Description: description, ValidateFunc: validation.StringInSlice(values, false)}
	}
	texts := func(kind schema.ValueType, description string) *schema.Schema {
		return &schema.Schema{Type: kind, Optional: true, Description: description, Elem: &schema.Schema{Type: schema.TypeString}}
	}
	settings := map[string]*schema.Schema{
		"credentials": {
			Type: schema.TypeString, Optional: true, Sensitive: true, ConflictsWith: []string{"access_token"},
			Description: "A key file's path or content.",
		},
		"access_token": {Type: schema.TypeString, Optional: true, Sensitive: true, Description: "An OAuth 2 access token."},

		"impersonate_service_account":           text("A service account to act as.", "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT"),
		"impersonate_service_account_delegates": texts(schema.TypeList, "The chain of accounts that leads to it."),
		"iam_credentials_custom_endpoint":       text("The address that impersonation uses.", "GOOGLE_IAM_CREDENTIALS_CUSTOM_ENDPOINT"),
		"scopes":                                texts(schema.TypeList, "OAuth scopes to ask for. Default: cloud-platform and userinfo.email."),

		"project":         text("The project of resources that name none.", "GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT"),
		"region":          text("The region of resources that name none.", "GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"),
		"zone":            text("The zone of resources that name none.", "GOOGLE_ZONE", "GCLOUD_ZONE", "CLOUDSDK_COMPUTE_ZONE"),
		"billing_project": text("The project charged for quota, with user_project_override.", "GOOGLE_BILLING_PROJECT"),
		"user_project_override": {
			Type: schema.TypeBool, Optional: true, DefaultFunc: schema.EnvDefaultFunc("USER_PROJECT_OVERRIDE", nil),
			Description: "Charges quota to the resource's project, or to billing_project.",
		},
		"request_reason":  text("A reason that audit logs record for each request.", "CLOUDSDK_CORE_REQUEST_REASON"),
		"request_timeout": text("The time allowed for one HTTP request. Default: 2m."),
		"deletion_policy": oneOf("The deletion_policy of resources that set none.", "DELETE", "PREVENT", "ABANDON"),

		"default_labels": texts(schema.TypeMap, "Labels for every resource that has labels."),
		"add_terraform_attribution_label": {
			Type: schema.TypeBool, Optional: true, Default: true, Description: "Adds the label goog-terraform-provisioned.",
		},
		"terraform_attribution_label_addition_strategy": oneOf("When that label is added. Default: CREATION_ONLY.", "CREATION_ONLY", "PROACTIVE"),
	}
	maps.Copy(settings, idleSettings())
	maps.Copy(settings, refusedSettings())
	for _, name := range strings.Fields(knownProducts) {
		if setting := name + "_custom_endpoint"; settings[setting] == nil {
			settings[setting] = text(sdk.UnusedEndpoint)
		}
	}
	sdk.CustomEndpoints(settings, "google", products)
	return settings
}

// idleSettings are those of HashiCorp's that are safe to ignore.
func idleSettings() map[string]*schema.Schema {
	const noBatches = "Has no effect: the provider sends each request by itself."
	return map[string]*schema.Schema{
		"poll_interval": {
			Type: schema.TypeString, Optional: true,
			Description: "Has no effect: the pause between polls grows from a tenth of a second to ten seconds.",
		},
		"prefer_global_endpoints": {
			Type: schema.TypeBool, Optional: true, Description: "Has no effect: each product has only its one address.",
		},
		"batching": {
			Type: schema.TypeList, Optional: true, Description: noBatches,
			Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"enable_batching": {Type: schema.TypeBool, Optional: true, Description: noBatches},
				"send_after":      {Type: schema.TypeString, Optional: true, Description: noBatches},
			}},
		},
	}
}

// refusedSettings are those of HashiCorp's that the provider cannot honour and must not ignore.
func refusedSettings() map[string]*schema.Schema {
	const refused = "Not supported."
	return map[string]*schema.Schema{
		"universe_domain": {
			Type: schema.TypeString, Optional: true, Description: "Only " + publicUniverse + " is supported.",
			DefaultFunc:  schema.EnvDefaultFunc("GOOGLE_CLOUD_UNIVERSE_DOMAIN", nil),
			ValidateFunc: sdk.Refuse("requests and credentials would go to "+publicUniverse, "", publicUniverse),
		},
		"prefer_regional_endpoints": {
			Type: schema.TypeBool, Optional: true, Description: "Only false is supported.",
			ValidateFunc: sdk.Refuse("requests would go to global endpoints; set each product's custom endpoint instead", false),
		},
		"external_credentials": {
			Type: schema.TypeList, Optional: true,
			Description: refused + " Give credentials a key file of the type external_account instead.",
			Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"audience": {
					Type: schema.TypeString, Required: true, Description: refused,
					ValidateFunc: sdk.Refuse("the provider would act as someone else; give credentials a key file of the type external_account instead"),
				},
				"service_account_email": {Type: schema.TypeString, Required: true, Description: refused},
				"identity_token":        {Type: schema.TypeString, Required: true, Sensitive: true, Description: refused},
			}},
		},
	}
}

// ModuleSchema returns the attributes of a provider_meta block.
func (Vendor) ModuleSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{"module_name": {
		Type: schema.TypeString, Optional: true, Description: "Text to add to the User-Agent header of the module's requests.",
	}}
}

// Configure reads the settings. Credentials are looked for at the first request.
func (v Vendor) Configure(_ context.Context, d *schema.ResourceData, products []*lifecycle.Product) (*lifecycle.Provider, error) {
	endpoints, err := sdk.ReadCustomEndpoints(d, products)
	if err != nil {
		return nil, err
	}
	text := func(name string) string { return mapping.Text(d.Get(name)) }
	// A hook may call a product that the provider has no resource of.
	for _, name := range strings.Fields(knownProducts) {
		setting := name + "_custom_endpoint"
		if endpoints[name] == "" && text(setting) != "" {
			if endpoints[name], err = sdk.Endpoint(setting, text(setting)); err != nil {
				return nil, err
			}
		}
	}
	settings := gcp.NewSettings()
	settings.DefaultLabels = sdk.StringMap(d.Get("default_labels"))
	settings.AttributeAlways = text("terraform_attribution_label_addition_strategy") == "PROACTIVE"
	for _, name := range []string{"project", "region", "zone", "deletion_policy"} {
		settings.Values[name] = text(name)
	}
	if d.Get("add_terraform_attribution_label") != true {
		settings.Attribution = nil
	}

	login := Login{
		Credentials: text("credentials"), AccessToken: text("access_token"), Scopes: mapping.Texts(d.Get("scopes")),
		Impersonate: text("impersonate_service_account"), Delegates: mapping.Texts(d.Get("impersonate_service_account_delegates")),
	}
	if address := text("iam_credentials_custom_endpoint"); address != "" {
		if login.ImpersonationEndpoint, err = sdk.Endpoint("iam_credentials_custom_endpoint", address); err != nil {
			return nil, err
		}
	}
	client := &rest.Client{Vendor: &API{
		Token: login.Tokens(), Reason: text("request_reason"),
		ChargeProject: d.Get("user_project_override") == true, BillingProject: text("billing_project"),
	}}
	if limit := text("request_timeout"); limit != "" {
		if client.AttemptTimeout, err = time.ParseDuration(limit); err != nil || client.AttemptTimeout < 0 {
			return nil, fmt.Errorf("request_timeout must be a duration such as 60s, but is %q", limit)
		}
	}
	return &lifecycle.Provider{Client: client, Settings: settings, Endpoints: endpoints}, nil
}
