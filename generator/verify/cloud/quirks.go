package cloud

import (
	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/verify/fake/generic"
)

// ReadQuirks reads a product's fake/quirks.yaml.
func ReadQuirks(project *api.Project, p *api.Product) (generic.Quirks, api.Diagnostics) {
	quirks, diags := api.ReadFakeFile[[]*generic.Quirk](project, p, api.QuirksFile)
	if diags.HasErrors() {
		return nil, diags // a quirk with a key that was refused would seem to do nothing
	}
	for _, list := range quirks {
		for _, quirk := range list {
			if err := quirk.Check(); err != nil {
				diags.Errorf(quirk.Pos, "%v", err)
			}
		}
	}
	return quirks, diags
}
