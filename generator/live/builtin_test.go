package live

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/model"
)

// A built-in that is missing would silently do nothing, and learn would send other requests than the provider.
func TestRunnableHasEachBuiltinThatBearsOnARequest(t *testing.T) {
	// These kinds serve only Terraform's plans.
	planKinds := []string{"equal", "normalize", "validate", "plan"}
	// These steps act on state, an import or a create's outcome, and change no request.
	stateSteps := []string{"ImportName", "gcp.ImportProjectAndName", "gcp.ImportNameWithProject", "KeepAdditions", "NewOnlyIf", "Sleep"}
	var needed []string
	for _, b := range model.Builtins {
		if !slices.Contains(planKinds, b.Kind) && !slices.Contains(stateSteps, b.Func) {
			needed = append(needed, b.Func)
		}
	}
	for _, codec := range model.Codecs {
		needed = append(needed, codec.Expand, codec.Flatten)
	}
	for _, name := range needed {
		if name != "" && !strings.Contains(name, ".") {
			name = "builtin." + name
		}
		if _, found := runnable[name]; !found && name != "" {
			t.Errorf("runnable lacks %s", name)
		}
	}
}
