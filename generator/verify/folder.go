package verify

import (
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/internal/advice"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/against"
)

// CheckFakeFolders reports the mistakes in each product's quirks, values and intended differences.
// The model must have each product at its least stable version.
func CheckFakeFolders(project *api.Project, m *model.Model) (diags api.Diagnostics) {
	for _, p := range m.Products {
		quirks, inQuirks := cloud.ReadQuirks(project, p.Def)
		intended, inDifferences := against.ReadIntended(project, p.Def)
		diags = slices.Concat(diags, inQuirks, advice.Check(project, p), inDifferences)
		for _, r := range p.Resources {
			diags = append(diags, cloud.CheckQuirkPaths(r, quirks[r.Name])...)
			diags = append(diags, against.CheckIntended(r, intended[r.Name])...)
		}
	}
	return diags
}
