//go:build conformance

package checkout

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Each write that is waited for is looked up in its API's discovery document. The operation that the
// document has it return must be polled at the document's address, for a field that tells when it ends.
func TestOperationsArePolledAsTheirAPIsDescribe(t *testing.T) {
	eachCheckout(t, func(t *testing.T, name, root string) {
		session := open(t, root)
		checked := map[string]int{} // by product
		resources := map[string]bool{}
		for _, d := range session.Downstreams {
			if d.Name == converter {
				continue
			}
			waiting := session.Model(d).Filter(nil, func(r *model.Resource) bool { return r.Table.Operation != nil })
			blueprint := &cloud.Blueprint{}
			rig.Must(t, blueprint.Add(t.Context(), session.Project, d, waiting))
			for r := range waiting.Resources() {
				n := checkWaits(t, blueprint.Contract(r), r)
				checked[r.Product.Def.Folder] += n
				resources[r.Type] = resources[r.Type] || n > 0
			}
		}
		var unchecked []string
		for _, product := range slices.Sorted(maps.Keys(checked)) {
			if checked[product] == 0 {
				unchecked = append(unchecked, product)
			}
		}
		waiting := len(resources)
		maps.DeleteFunc(resources, func(_ string, found bool) bool { return !found })
		t.Logf("checked %d of the %d resources with operations, in %d of %d products",
			len(resources), waiting, len(checked)-len(unchecked), len(checked))
		rig.Equal(t, "the products with no write that a document describes", undescribed[name], strings.Join(unchecked, " "))
	})
}

// undescribed lists the products for whose operations the library describes no address.
var undescribed = map[string]string{
	"head": "agenticapplications chronicle cloudidentity cloudsecuritycompliance containerattached dataprocgdc " +
		"edgecontainer edgenetwork firebaseextensions gemini healthcare iam3 licensemanager lustre memorystore " +
		"privilegedaccessmanager storageinsights vectorsearch workloadidentity",
	"7.33": "chronicle cloudidentity cloudsecuritycompliance containerattached dataprocgdc " +
		"edgecontainer edgenetwork firebaseextensions gemini healthcare iam3 lustre memorystore " +
		"privilegedaccessmanager storageinsights vectorsearch workloadidentity",
}

// Magic Modules' waiters for the undescribed products all poll the operation's name until it is done.
func TestUndescribedOperationsArePolledByName(t *testing.T) {
	const operation = "projects/1/locations/eu/operations/op-1"
	eachCheckout(t, func(t *testing.T, name, root string) {
		for r := range open(t, root).Newest().Resources() {
			if r.Table.Operation == nil || !slices.Contains(strings.Fields(undescribed[name]), r.Product.Def.Folder) {
				continue
			}
			got, err := contract.PollAddress(r, mapping.Object{"location": "eu"}, mapping.Object{"name": operation})
			if err != nil {
				t.Errorf("%s: %v", r.File, err)
			}
			rig.Equal(t, r.File, strings.ReplaceAll(r.Table.Product.BaseURL, "{{location}}", "eu")+operation, got)
			rig.Equal(t, r.File, "done", r.Table.Operation.Status.Path)
		}
	})
}

// checkWaits returns how many of a resource's operations its description has. Each must be waited for rightly.
func checkWaits(t *testing.T, c *contract.Contract, r *model.Resource) int {
	if c == nil {
		return 0
	}
	review := c.Review(r)
	for _, problem := range review.Problems {
		if problem.Fatal {
			t.Errorf("%s: %s: %s", r.Type, problem.Pos, problem.Message)
		}
	}
	return review.Operations
}
