// Package aws holds what is particular to Amazon Web Services: provider settings, credentials,
// request signing and errors.
package aws

import (
	"context"
	"maps"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// Vendor is the AWS provider's own part. Name is the provider's name.
type Vendor struct{ Name string }

type settings = map[string]*schema.Schema

func setting(kind schema.ValueType, description string) *schema.Schema {
	s := &schema.Schema{Type: kind, Optional: true, Description: description}
	if kind == schema.TypeList || kind == schema.TypeSet || kind == schema.TypeMap {
		s.Elem = &schema.Schema{Type: schema.TypeString}
	}
	return s
}

func text(description string) *schema.Schema { return setting(schema.TypeString, description) }

func secret(description string) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Optional: true, Sensitive: true, Description: description}
}

func blocks(description string, fields settings) *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Optional: true, Description: description, Elem: &schema.Resource{Schema: fields}}
}

// Schema returns the provider's settings: all that HashiCorp's provider has, under the same names.
func (Vendor) Schema(products []*lifecycle.Product) map[string]*schema.Schema {
	all := settings{
		"region":       text("The region of resources that name none. Default: AWS_REGION, or the profile's."),
		"default_tags": blocks("Tags for every resource that has tags.", settings{"tags": setting(schema.TypeMap, "The tags.")}),
		"ignore_tags": blocks("Tags that others manage. After a create, they are neither read nor changed.", settings{
			"keys":         setting(schema.TypeSet, "Their keys, besides those in TF_AWS_IGNORE_TAGS_KEYS."),
			"key_prefixes": setting(schema.TypeSet, "How their keys start, besides TF_AWS_IGNORE_TAGS_KEY_PREFIXES."),
		}),
		"tag_policy_compliance": {
			Type: schema.TypeString, Optional: true, DefaultFunc: schema.EnvDefaultFunc("TF_AWS_TAG_POLICY_COMPLIANCE", nil),
			Description:  "The provider does not check tag policies, so `error` is refused and `warning` only says so.",
			ValidateFunc: checkTagPolicy,
		},
	}
	maps.Copy(all, credentialSettings())
	maps.Copy(all, networkSettings(products))
	maps.Copy(all, idleSettings())
	sdk.CustomEndpoints(all, "aws", products)
	return all
}

func checkTagPolicy(v any, name string) ([]string, []error) {
	if v == "warning" {
		return []string{name + " has no effect: this provider does not check tag policies"}, nil
	}
	return sdk.Refuse("this provider does not check tag policies, so it would make resources that lack required tags", "", "disabled")(v, name)
}

func credentialSettings() settings {
	session := func(own settings) settings {
		own["session_name"] = text("The session's name.")
		own["policy"] = text("A JSON policy that narrows the session's rights.")
		own["policy_arns"] = setting(schema.TypeSet, "Managed policies that narrow the session's rights.")
		return own
	}
	webIdentity := blocks("A role to assume with an OpenID Connect token, before any assume_role.", session(settings{
		"role_arn":                text("The role. Default: AWS_ROLE_ARN."),
		"duration":                text("How long a session lasts, such as 2h. Default: 1h."),
		"web_identity_token":      secret("The token. Default: TF_AWS_WEB_IDENTITY_TOKEN."),
		"web_identity_token_file": text("A file that holds the token. Default: AWS_WEB_IDENTITY_TOKEN_FILE."),
	}))
	webIdentity.MaxItems = 1
	return settings{
		"access_key":               text("An access key's id."),
		"secret_key":               secret("That key's secret."),
		"token":                    secret("The session token of a temporary key."),
		"profile":                  text("A profile in the shared files."),
		"shared_config_files":      setting(schema.TypeList, "Files to read in place of ~/.aws/config."),
		"shared_credentials_files": setting(schema.TypeList, "Files to read in place of ~/.aws/credentials."),
		"assume_role": blocks("Roles to assume, each with the credentials of the one before.", session(settings{
			"role_arn":            text("The role. Without it, the block is passed over."),
			"external_id":         text("The id that the role's trust policy asks for."),
			"duration":            text("How long a session lasts, such as 1h. Default: 15m."),
			"source_identity":     text("Who is assuming the role, for audit logs."),
			"tags":                setting(schema.TypeMap, "The session's tags."),
			"transitive_tag_keys": setting(schema.TypeSet, "The tags that pass on to later sessions."),
		})),
		"assume_role_with_web_identity": webIdentity,

		"sts_region":            text("The region of calls to STS. Default: the provider's."),
		"allowed_account_ids":   setting(schema.TypeSet, "The only accounts that requests may go to. STS is asked before the first."),
		"forbidden_account_ids": setting(schema.TypeSet, "Accounts that no request may go to. STS is asked before the first."),

		"skip_metadata_api_check":            text("If true, the EC2 metadata service is never asked for credentials."),
		"ec2_metadata_service_endpoint":      text("The address of that service."),
		"ec2_metadata_service_endpoint_mode": text("Which of its own addresses to use: IPv4 or IPv6."),
	}
}

func networkSettings(products []*lifecycle.Product) settings {
	endpoints := settings{}
	for _, name := range strings.Fields(knownServices) {
		endpoints[name] = text(sdk.UnusedEndpoint)
	}
	endpoints["sts"] = text("The address for assuming roles and checking the account.")
	endpoints["sso"] = text("The address at which a single sign-on profile gets its credentials.")
	for _, p := range products {
		endpoints[p.Name] = text("The API's address, in place of " + p.BaseURL + ".")
	}
	return settings{
		"endpoints":              blocks("Other addresses for the APIs. Those of services that the provider lacks have no effect.", endpoints),
		"use_fips_endpoint":      setting(schema.TypeBool, "Uses FIPS hosts, as does AWS_USE_FIPS_ENDPOINT or the profile's setting."),
		"use_dualstack_endpoint": setting(schema.TypeBool, "Uses hosts that have IPv6, as does AWS_USE_DUALSTACK_ENDPOINT or the profile's setting."),
		"custom_ca_bundle":       text("A PEM file of the only authorities to trust. Default: AWS_CA_BUNDLE, or the profile's."),
		"insecure":               setting(schema.TypeBool, "Accepts any TLS certificate."),
		"http_proxy":             secret("The proxy for HTTP, and for HTTPS if that has none. Default: HTTP_PROXY."),
		"https_proxy":            secret("The proxy for HTTPS. Default: HTTPS_PROXY."),
		"no_proxy":               text("Hosts to reach directly, separated by commas. Default: NO_PROXY."),
		"user_agent":             setting(schema.TypeList, "Text to add to the User-Agent header."),
	}
}

// idleSettings are those of HashiCorp's that are safe to ignore.
func idleSettings() settings {
	const (
		neverDone = "Has no effect: the provider never makes this check."
		byTimeout = "Has no effect: requests are retried until the action's timeout."
		onlyS3    = "Has no effect: it concerns only S3."
	)
	return settings{
		"skip_credentials_validation":        setting(schema.TypeBool, neverDone),
		"skip_region_validation":             setting(schema.TypeBool, neverDone),
		"skip_requesting_account_id":         setting(schema.TypeBool, neverDone),
		"max_retries":                        setting(schema.TypeInt, byTimeout),
		"retry_mode":                         text(byTimeout),
		"token_bucket_rate_limiter_capacity": setting(schema.TypeInt, byTimeout),
		"s3_use_path_style":                  setting(schema.TypeBool, onlyS3),
		"s3_us_east_1_regional_endpoint":     text(onlyS3),
	}
}

// ModuleSchema returns the attributes of a provider_meta block.
func (Vendor) ModuleSchema() map[string]*schema.Schema {
	return settings{"user_agent": setting(schema.TypeList, "Text to add to the User-Agent header of the module's requests.")}
}

// DataSources returns nothing: every data source belongs to a product.
func (Vendor) DataSources() map[string]*schema.Resource { return nil }

// Configure reads the settings and the shared files. Credentials are looked for at the first request.
func (Vendor) Configure(ctx context.Context, d *schema.ResourceData, products []*lifecycle.Product) (*lifecycle.Provider, error) {
	config, err := loadConfig(ctx, d)
	if err != nil {
		return nil, err
	}
	endpoints, err := chooseEndpoints(ctx, d, config, products)
	if err != nil {
		return nil, err
	}
	api := NewAPI(config.Credentials, config.Region)
	api.userAgent = mapping.Texts(d.Get("user_agent"))
	return &lifecycle.Provider{
		Client: &rest.Client{Vendor: api, Transport: transport(d, config)},
		Settings: &mapping.Settings{
			Values: map[string]string{"region": config.Region}, DefaultLabels: defaultTags(d), IgnoresLabel: ignoredTags(d),
		},
		Endpoints: endpoints,
	}, nil
}
