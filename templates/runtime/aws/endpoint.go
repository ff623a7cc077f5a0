package aws

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	awssdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// chooseEndpoints returns each product's address: the one that the user has set, or else the one for
// the provider's partition.
func chooseEndpoints(ctx context.Context, d *schema.ResourceData, cfg awssdk.Config, products []*lifecycle.Product) (map[string]string, error) {
	endpoints, err := sdk.ReadCustomEndpoints(d, products)
	if err != nil {
		return nil, err
	}
	for _, p := range products {
		written, err := writtenEndpoint(d, p.Name)
		switch shared := sharedEndpoint(ctx, cfg, p.Name); {
		case err != nil:
		case written != "":
			endpoints[p.Name] = written
		case mapping.Text(d.Get(p.Name+"_custom_endpoint")) != "":
		case shared != "":
			endpoints[p.Name], err = sdk.Endpoint("the endpoint of "+p.Name+" in the environment or profile", shared)
		default:
			endpoints[p.Name], err = standardEndpoint(ctx, cfg, p)
		}
		if err != nil {
			return nil, err
		}
	}
	return endpoints, nil
}

// writtenEndpoint returns a service's address from the endpoints blocks, or "".
func writtenEndpoint(d *schema.ResourceData, service string) (string, error) {
	for _, block := range mapping.Items(d.Get("endpoints")) {
		if address := mapping.Text(mapping.Dig(block, service)); address != "" {
			return sdk.Endpoint("endpoints."+service, address)
		}
	}
	return "", nil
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

// commercialDomain is the domain that a product's base_url is written for.
const commercialDomain = "amazonaws.com"

// oddFIPSHosts has the services whose FIPS host under commercialDomain is not SERVICE-fips.REGION.
var oddFIPSHosts = map[string]struct{ commercial, govCloud string }{
	"eks": {commercial: "fips.eks", govCloud: "eks"},
}

// standardEndpoint moves a product's base_url to the provider's partition, and to the FIPS or
// dual-stack host if the settings, the environment or the profile ask for one.
func standardEndpoint(ctx context.Context, cfg awssdk.Config, p *lifecycle.Product) (string, error) {
	wanted := sts.NewFromConfig(cfg).Options().EndpointOptions
	fips := wanted.UseFIPSEndpoint == awssdk.FIPSEndpointStateEnabled
	dualStack := wanted.UseDualStackEndpoint == awssdk.DualStackEndpointStateEnabled

	service, path, regular := strings.Cut(strings.TrimPrefix(p.BaseURL, "https://"), ".{{region}}."+commercialDomain)
	switch {
	case !regular && fips:
		return "", fmt.Errorf("a FIPS endpoint is asked for, but none is known for %s; set endpoints.%s", p.BaseURL, p.Name)
	case !regular:
		return p.BaseURL, nil
	case cfg.Region == "" && fips:
		return "", fmt.Errorf("a FIPS endpoint is asked for, and that of %s depends on the partition; set the provider's region", p.Name)
	}
	domain, err := domainOf(ctx, cfg.Region, dualStack)
	if err != nil {
		return "", err
	}
	switch odd, isOdd := oddFIPSHosts[service]; {
	case !fips:
	case !isOdd || domain != commercialDomain:
		service += "-fips"
	case strings.HasPrefix(cfg.Region, "us-gov-"):
		service = odd.govCloud
	default:
		service = odd.commercial
	}
	return "https://" + service + ".{{region}}." + domain + path, nil
}

// domainOf returns the domain of a region's partition. The AWS SDK keeps its table of partitions
// private, so the domain is read from the address that it gives for STS. Nothing is sent.
func domainOf(ctx context.Context, region string, dualStack bool) (string, error) {
	region = cmp.Or(region, "us-east-1")
	found, err := sts.NewDefaultEndpointResolverV2().ResolveEndpoint(ctx, sts.EndpointParameters{Region: &region, UseDualStack: &dualStack})
	if err != nil {
		return "", fmt.Errorf("the region %q: %w", region, err)
	}
	return strings.TrimPrefix(found.URI.Host, "sts."+region+"."), nil
}
