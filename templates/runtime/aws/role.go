package aws

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	awssdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/aws-sdk-go-v2/service/sts/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// assumeRoles returns the credentials at the end of the chain of assume_role blocks.
func assumeRoles(d *schema.ResourceData, cfg awssdk.Config, options func(*sts.Options)) (awssdk.CredentialsProvider, error) {
	for _, item := range mapping.Items(d.Get("assume_role")) {
		role := mapping.AsObject(item)
		if mapping.IsEmpty(role["role_arn"]) {
			continue
		}
		duration, err := sessionLength("assume_role", role)
		if err != nil {
			return nil, err
		}
		describe := func(o *stscreds.AssumeRoleOptions) {
			o.Duration = duration // the AWS SDK takes 0 for 15 minutes
			describeSession(o, role)
		}
		session := stscreds.NewAssumeRoleProvider(sts.NewFromConfig(cfg, options), mapping.Text(role["role_arn"]), describe)
		cfg.Credentials = awssdk.NewCredentialsCache(session)
	}
	return cfg.Credentials, nil
}

func describeSession(o *stscreds.AssumeRoleOptions, role mapping.Object) {
	o.RoleSessionName = mapping.Text(role["session_name"])
	o.ExternalID, o.SourceIdentity = optional(role["external_id"]), optional(role["source_identity"])
	o.Policy, o.PolicyARNs = optional(role["policy"]), managedPolicies(role)
	o.TransitiveTagKeys = members(role["transitive_tag_keys"])
	tags := sdk.StringMap(role["tags"])
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		o.Tags = append(o.Tags, types.Tag{Key: &key, Value: new(tags[key])})
	}
}

// assumeWebIdentity returns the credentials that the assume_role_with_web_identity block gives, or
// the configuration's own if there is no such block.
func assumeWebIdentity(d *schema.ResourceData, cfg awssdk.Config, options func(*sts.Options)) (awssdk.CredentialsProvider, error) {
	const block = "assume_role_with_web_identity"
	if len(mapping.Items(d.Get(block))) == 0 {
		return cfg.Credentials, nil
	}
	role := mapping.First(d.Get(block))
	setting := func(name, variable string) string { return cmp.Or(mapping.Text(role[name]), os.Getenv(variable)) }
	arn := setting("role_arn", "AWS_ROLE_ARN")
	if arn == "" {
		return nil, errors.New(block + " needs role_arn, or AWS_ROLE_ARN")
	}
	var token stscreds.IdentityTokenRetriever
	if text := setting("web_identity_token", "TF_AWS_WEB_IDENTITY_TOKEN"); text != "" && mapping.IsEmpty(role["web_identity_token_file"]) {
		token = fixedToken(text)
	} else if file := setting("web_identity_token_file", "AWS_WEB_IDENTITY_TOKEN_FILE"); file != "" {
		token = stscreds.IdentityTokenFile(sdk.Path(file))
	} else {
		return nil, errors.New(block + " needs web_identity_token or web_identity_token_file")
	}
	duration, err := sessionLength(block, role)
	if err != nil {
		return nil, err
	}
	describe := func(o *stscreds.WebIdentityRoleOptions) {
		o.RoleSessionName, o.Duration = setting("session_name", "AWS_ROLE_SESSION_NAME"), duration
		o.Policy, o.PolicyARNs = optional(role["policy"]), managedPolicies(role)
	}
	return awssdk.NewCredentialsCache(stscreds.NewWebIdentityRoleProvider(sts.NewFromConfig(cfg, options), arn, token, describe)), nil
}

type fixedToken string

func (t fixedToken) GetIdentityToken() ([]byte, error) { return []byte(t), nil }

// sessionLength reads a block's duration, which is 0 if it is not set.
func sessionLength(block string, role mapping.Object) (time.Duration, error) {
	written := mapping.Text(role["duration"])
	if written == "" {
		return 0, nil
	}
	duration, err := time.ParseDuration(written)
	if err != nil || duration < 15*time.Minute || duration > 12*time.Hour {
		return 0, fmt.Errorf("%s.duration must be from 15m to 12h, but is %q", block, written)
	}
	return duration, nil
}

func managedPolicies(role mapping.Object) (policies []types.PolicyDescriptorType) {
	for _, arn := range members(role["policy_arns"]) {
		policies = append(policies, types.PolicyDescriptorType{Arn: &arn})
	}
	return policies
}
