package live

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/aws"
	"github.com/tfloom/tfloom/templates/runtime/google"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
	"github.com/tfloom/tfloom/templates/runtime/token"
)

// connect configures the downstream's own vendor as an empty provider block would, so that the endpoint and
// the credentials come from the same variables.
func connect(ctx context.Context, d *api.Downstream, m *model.Model) (*lifecycle.Provider, error) {
	vendors := map[string]sdk.Vendor{
		"aws": aws.Vendor{Name: d.Provider}, "google": google.Vendor{Name: d.Provider}, "token": token.Vendor{Name: d.Provider},
	}
	var registry sdk.Registry
	for _, p := range m.Products {
		registry.AddProduct(p.Table)
	}
	provider := registry.NewServer(vendors[d.Auth], "tfloom").Provider
	for _, problem := range provider.Configure(ctx, terraform.NewResourceConfigRaw(map[string]any{})) {
		if provider.Meta() == nil {
			return nil, fmt.Errorf("the settings of %s: %s", d.Provider, problem.Summary)
		}
	}
	configured := provider.Meta().(*lifecycle.Provider)
	configured.Client.Log = nil // it is for Terraform's log
	hideCredentials(configured.Client)
	return configured, nil
}
