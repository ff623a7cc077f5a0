package change

import (
	"fmt"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/target/provider"
)

// CompareProviders finds what differs in how users install and configure a provider downstream.
func CompareProviders(old, now *api.Downstream) (found []Finding) {
	compare := func(key, what, from, to string, pos api.Pos) {
		if from == to {
			return
		}
		message := fmt.Sprintf("%s has the %s %s in place of %s", markdown.Code(now.Name), what, markdown.Code(to), markdown.Code(from))
		found = append(found, Finding{Rule: ProviderChanged, Resource: now.Name, Field: key, Message: message, Pos: pos})
	}
	// A placeholder was never published, so nobody has installed it from there.
	if old.Namespace != api.PlaceholderNamespace {
		compare("namespace", "address", provider.Address(old), provider.Address(now), at(&now.Source, "namespace", "go_module"))
	}
	compare("auth", "credentials and settings of", old.Auth, now.Auth, now.At("auth"))
	return found
}
