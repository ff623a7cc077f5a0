package aws

import (
	"context"
	"errors"
	"fmt"
	"slices"

	awssdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// guardAccount returns credentials that are given out only if their account passes allowed_account_ids
// and forbidden_account_ids, so that no request is ever signed for another.
func guardAccount(d *schema.ResourceData, cfg awssdk.Config, options func(*sts.Options)) awssdk.CredentialsProvider {
	allowed, forbidden := members(d.Get("allowed_account_ids")), members(d.Get("forbidden_account_ids"))
	if len(allowed)+len(forbidden) == 0 {
		return cfg.Credentials
	}
	client := sts.NewFromConfig(cfg, options)
	return awssdk.NewCredentialsCache(awssdk.CredentialsProviderFunc(func(ctx context.Context) (awssdk.Credentials, error) {
		caller, err := client.GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{})
		if err != nil {
			return awssdk.Credentials{}, fmt.Errorf("checking which account they belong to: %w", err)
		}
		switch account := awssdk.ToString(caller.Account); {
		case account == "":
			return awssdk.Credentials{}, errors.New("STS has not said which account they belong to")
		case slices.Contains(forbidden, account):
			return awssdk.Credentials{}, fmt.Errorf("the account %s is in forbidden_account_ids", account)
		case len(allowed) > 0 && !slices.Contains(allowed, account):
			return awssdk.Credentials{}, fmt.Errorf("the account %s is not in allowed_account_ids", account)
		}
		return cfg.Credentials.Retrieve(ctx)
	}))
}
