package aws

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	awssdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/aws-sdk-go-v2/service/sts/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// loadConfig lays the provider's settings over the AWS SDK's own search for a region and credentials.
func loadConfig(ctx context.Context, d *schema.ResourceData) (awssdk.Config, error) {
	text := func(name string) string { return mapping.Text(d.Get(name)) }
	key, secret := text("access_key"), text("secret_key")
	if (key == "") != (secret == "") {
		return awssdk.Config{}, errors.New("access_key and secret_key must be set together")
	}
	loaded, err := config.LoadDefaultConfig(ctx, func(o *config.LoadOptions) error {
		o.Region, o.SharedConfigProfile = text("region"), text("profile")
		o.SharedConfigFiles, o.SharedCredentialsFiles = paths(d.Get("shared_config_files")), paths(d.Get("shared_credentials_files"))
		if key != "" {
			o.Credentials = credentials.NewStaticCredentialsProvider(key, secret, text("token"))
		}
		if d.Get("skip_metadata_api_check") == true {
			o.EC2IMDSClientEnableState = imds.ClientDisabled
		}
		return nil
	})
	if err != nil {
		return loaded, fmt.Errorf("reading the AWS configuration: %w", err)
	}
	return loaded, nil
}

func paths(setting any) []string {
	list := mapping.Texts(setting)
	for i, path := range list {
		list[i] = sdk.Path(path)
	}
	return list
}

// assumeRoles returns the credentials at the end of the chain of assume_role blocks.
func assumeRoles(d *schema.ResourceData, cfg awssdk.Config) (awssdk.CredentialsProvider, error) {
	endpoint, err := writtenEndpoint(d, "sts")
	if err != nil {
		return nil, err
	}
	for _, item := range mapping.Items(d.Get("assume_role")) {
		role := mapping.AsObject(item)
		if mapping.IsEmpty(role["role_arn"]) {
			continue
		}
		written := cmp.Or(mapping.Text(role["duration"]), "15m")
		duration, err := time.ParseDuration(written)
		if err != nil || duration < 15*time.Minute || duration > 12*time.Hour {
			return nil, fmt.Errorf("assume_role.duration must be from 15m to 12h, but is %q", written)
		}
		client := sts.NewFromConfig(cfg, func(o *sts.Options) {
			o.BaseEndpoint = cmp.Or(optional(endpoint), o.BaseEndpoint)
		})
		cfg.Credentials = awssdk.NewCredentialsCache(stscreds.NewAssumeRoleProvider(client, mapping.Text(role["role_arn"]), func(o *stscreds.AssumeRoleOptions) {
			o.Duration = duration
			describeSession(o, role)
		}))
	}
	return cfg.Credentials, nil
}

func describeSession(o *stscreds.AssumeRoleOptions, role mapping.Object) {
	o.RoleSessionName = mapping.Text(role["session_name"])
	o.ExternalID, o.Policy, o.SourceIdentity = optional(role["external_id"]), optional(role["policy"]), optional(role["source_identity"])
	o.TransitiveTagKeys = members(role["transitive_tag_keys"])
	for _, arn := range members(role["policy_arns"]) {
		o.PolicyARNs = append(o.PolicyARNs, types.PolicyDescriptorType{Arn: &arn})
	}
	tags := sdk.StringMap(role["tags"])
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		o.Tags = append(o.Tags, types.Tag{Key: &key, Value: new(tags[key])})
	}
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

// sharedEndpoint returns a service's address from the environment or the profile, or "". As in the
// AWS SDK, each of those is asked for the service's own address and then for the general one.
func sharedEndpoint(ctx context.Context, cfg awssdk.Config, service string) string {
	if ignore, _, _ := config.GetIgnoreConfiguredEndpoints(ctx, cfg.ConfigSources); ignore {
		return ""
	}
	for _, source := range cfg.ConfigSources {
		var own, general string
		switch source := source.(type) {
		case config.EnvConfig:
			own, _, _ = source.GetServiceBaseEndpoint(ctx, service) // neither source can fail
			general = source.BaseEndpoint
		case config.SharedConfig:
			own, _, _ = source.GetServiceBaseEndpoint(ctx, service)
			general = source.BaseEndpoint
		}
		if address := cmp.Or(own, general); address != "" {
			return address
		}
	}
	return ""
}
