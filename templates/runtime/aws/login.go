package aws

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	awssdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/credentials/ssocreds"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/aws-sdk-go-v2/service/sso"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// loadConfig lays the provider's settings over the AWS SDK's own search for a region and credentials.
func loadConfig(ctx context.Context, d *schema.ResourceData) (awssdk.Config, error) {
	stsOptions, err := stsSettings(d)
	if err != nil {
		return awssdk.Config{}, err
	}
	cfg, err := config.LoadDefaultConfig(ctx, func(o *config.LoadOptions) error {
		return errors.Join(setIdentity(o, d), setNetwork(o, d), setMetadataService(o, d), redirectProfile(o, d, stsOptions))
	})
	if err != nil {
		return cfg, fmt.Errorf("reading the AWS configuration: %w", err)
	}
	if cfg.Credentials, err = assumeWebIdentity(d, cfg, stsOptions); err != nil {
		return cfg, err
	}
	if cfg.Credentials, err = assumeRoles(d, cfg, stsOptions); err != nil {
		return cfg, err
	}
	cfg.Credentials = guardAccount(d, cfg, stsOptions)
	return cfg, nil
}

func setIdentity(o *config.LoadOptions, d *schema.ResourceData) error {
	text := func(name string) string { return mapping.Text(d.Get(name)) }
	o.Region, o.SharedConfigProfile = text("region"), text("profile")
	o.SharedConfigFiles = paths(d.Get("shared_config_files"))
	o.SharedCredentialsFiles = paths(d.Get("shared_credentials_files"))
	key, secret := text("access_key"), text("secret_key")
	if (key == "") != (secret == "") {
		return errors.New("access_key and secret_key must be set together")
	}
	if key != "" {
		o.Credentials = credentials.NewStaticCredentialsProvider(key, secret, text("token"))
	}
	return nil
}

func setNetwork(o *config.LoadOptions, d *schema.ResourceData) error {
	o.HTTPClient = httpClient(d)
	if d.Get("use_fips_endpoint") == true {
		o.UseFIPSEndpoint = awssdk.FIPSEndpointStateEnabled
	}
	if d.Get("use_dualstack_endpoint") == true {
		o.UseDualStackEndpoint = awssdk.DualStackEndpointStateEnabled
	}
	if path := mapping.Text(d.Get("custom_ca_bundle")); path != "" {
		bundle, err := os.ReadFile(sdk.Path(path))
		if err != nil {
			return fmt.Errorf("custom_ca_bundle: %w", err)
		}
		o.CustomCABundle = bytes.NewReader(bundle)
	}
	return nil
}

func setMetadataService(o *config.LoadOptions, d *schema.ResourceData) error {
	o.EC2IMDSEndpoint = mapping.Text(d.Get("ec2_metadata_service_endpoint"))
	switch mode := mapping.Text(d.Get("ec2_metadata_service_endpoint_mode")); strings.ToLower(mode) {
	case "":
	case "ipv4":
		o.EC2IMDSEndpointMode = imds.EndpointModeStateIPv4
	case "ipv6":
		o.EC2IMDSEndpointMode = imds.EndpointModeStateIPv6
	default:
		return fmt.Errorf("ec2_metadata_service_endpoint_mode must be IPv4 or IPv6, but is %q", mode)
	}
	written := mapping.Text(d.Get("skip_metadata_api_check"))
	skip, err := strconv.ParseBool(written)
	if err != nil && written != "" {
		return fmt.Errorf("skip_metadata_api_check must be true or false, but is %q", written)
	}
	if skip {
		o.EC2IMDSClientEnableState = imds.ClientDisabled
	}
	return nil
}

// stsSettings returns the options of every call to STS.
func stsSettings(d *schema.ResourceData) (func(*sts.Options), error) {
	endpoint, err := writtenEndpoint(d, "sts")
	region := mapping.Text(d.Get("sts_region"))
	return func(o *sts.Options) {
		o.Region = cmp.Or(region, o.Region)
		o.BaseEndpoint = cmp.Or(optional(endpoint), o.BaseEndpoint)
		if o.BaseEndpoint != nil {
			// The AWS SDK refuses to choose a FIPS or dual-stack host beside an address that is given.
			o.EndpointOptions = sts.EndpointResolverOptions{}
		}
	}, err
}

// redirectProfile applies the settings for STS and SSO to the calls that the AWS SDK makes by itself,
// for a profile or an environment that names a role.
func redirectProfile(o *config.LoadOptions, d *schema.ResourceData, stsOptions func(*sts.Options)) error {
	o.AssumeRoleCredentialOptions = func(role *stscreds.AssumeRoleOptions) {
		if client, ok := role.Client.(*sts.Client); ok {
			role.Client = sts.New(client.Options(), stsOptions)
		}
	}
	o.WebIdentityRoleCredentialOptions = func(role *stscreds.WebIdentityRoleOptions) {
		if client, ok := role.Client.(*sts.Client); ok {
			role.Client = sts.New(client.Options(), stsOptions)
		}
	}
	endpoint, err := writtenEndpoint(d, "sso")
	o.SSOProviderOptions = func(login *ssocreds.Options) {
		if client, ok := login.Client.(*sso.Client); ok && endpoint != "" {
			options := client.Options()
			options.BaseEndpoint, options.EndpointOptions = &endpoint, sso.EndpointResolverOptions{}
			login.Client = sso.New(options)
		}
	}
	return err
}

func paths(setting any) []string {
	list := mapping.Texts(setting)
	for i, path := range list {
		list[i] = sdk.Path(path)
	}
	return list
}

func optional(v any) *string {
	if mapping.IsEmpty(v) {
		return nil
	}
	return new(mapping.Text(v))
}

func members(v any) []string {
	if set, ok := v.(*schema.Set); ok {
		return mapping.Texts(set.List())
	}
	return nil
}
