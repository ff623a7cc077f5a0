package container

import (
	"cmp"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// SameSandbox compares sandbox_config blocks, whichever attribute names the kind.
func SameSandbox(_ *mapping.Scope, state, config any) bool {
	kind := func(block any) string {
		return cmp.Or(mapping.Text(mapping.Dig(block, "type")), mapping.Text(mapping.Dig(block, "sandbox_type")))
	}
	return strings.EqualFold(kind(state), kind(config))
}
