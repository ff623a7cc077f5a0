package sdk

import (
	"fmt"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Check adapts validate hooks to the SDK.
func Check(hooks ...mapping.ValidateHook) schema.SchemaValidateDiagFunc { return check(false, hooks) }

// CheckSecret is Check for a value that must stay out of the message.
func CheckSecret(hooks ...mapping.ValidateHook) schema.SchemaValidateDiagFunc {
	return check(true, hooks)
}

func check(secret bool, hooks []mapping.ValidateHook) schema.SchemaValidateDiagFunc {
	return func(v any, path cty.Path) diag.Diagnostics {
		if n, isInt := v.(int); isInt {
			v = int64(n)
		}
		for _, hook := range hooks {
			if err := hook(v); err != nil {
				message := err.Error()
				if secret {
					message = rest.Redact(message, []string{mapping.Text(v)})
				}
				summary := fmt.Sprintf("Invalid value for %s: %s", lastName(path), message)
				return diag.Diagnostics{{Severity: diag.Error, Summary: summary, AttributePath: path}}
			}
		}
		return nil
	}
}

func lastName(path cty.Path) string {
	name := "the attribute"
	for _, step := range path {
		if attr, ok := step.(cty.GetAttrStep); ok {
			name = attr.Name
		}
	}
	return name
}
