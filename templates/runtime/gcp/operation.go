package gcp

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// computeOwner finds the project, folder or organization in the link to an operation.
var computeOwner = regexp.MustCompile(`/(projects|folders|organizations)/([^/]+)/(?:global/|zones/|regions/|operations/)`)

// ComputeOperation polls a Compute Engine operation in the zone or region that it names, under the
// project, folder or organization that its link names.
func ComputeOperation(run *lifecycle.Run, operation mapping.Object) (string, error) {
	link := mapping.Text(operation["selfLink"])
	extra := mapping.Object{"op_id": operation["name"]}

	owner := "projects/{{project}}"
	if match := computeOwner.FindStringSubmatch(link); match != nil {
		owner, extra["op_owner"] = match[1]+"/{{op_owner}}", match[2]
	}

	path := owner + "/global/operations/{{op_id}}"
	if zone := mapping.Text(operation["zone"]); zone != "" {
		path, extra["op_place"] = owner+"/zones/{{op_place}}/operations/{{op_id}}", mapping.LastSegment(zone)
	} else if region := mapping.Text(operation["region"]); region != "" {
		path, extra["op_place"] = owner+"/regions/{{op_place}}/operations/{{op_id}}", mapping.LastSegment(region)
	} else if strings.Contains(link, "/locations/global/operations/") {
		// The operations of organization-wide policies have an address of their own.
		path = "locations/global/operations/{{op_id}}"
		if !mapping.IsEmpty(run.Attrs["parent"]) {
			path += "?parentId={{parent}}"
		}
	}
	return run.URL(run.Scope().With(extra), path)
}

var locationInName = regexp.MustCompile(`(?:^|/)locations/([^/]+)/`)

// located returns the placeholders of an operation: its name, and the location that the name holds.
func located(operation mapping.Object) mapping.Object {
	extra := mapping.Object{"op_id": operation["name"]}
	if match := locationInName.FindStringSubmatch(mapping.Text(operation["name"])); match != nil {
		extra["location"], extra["region"] = match[1], match[1]
	}
	return extra
}

// LocatedOperation polls an API whose host holds {{location}} or {{region}}. The operation's name
// supplies it, as the resource may name its location another way or not at all.
func LocatedOperation(run *lifecycle.Run, operation mapping.Object) (string, error) {
	return run.URL(run.Scope().With(located(operation)), "{{op_id}}")
}

// PrefixedOperation polls at the product's host with the operation's location and a hyphen before
// it, unless that location is home. A custom endpoint is used as it is.
func PrefixedOperation(home string) lifecycle.PollerHook {
	return func(run *lifecycle.Run, operation mapping.Object) (string, error) {
		product, extra := run.Resource.Product, located(operation)
		base := cmp.Or(run.Provider.Endpoints[product.Name], product.BaseURL)
		if base == product.BaseURL && extra["location"] != nil && extra["location"] != home {
			base = strings.Replace(base, "://", "://{{location}}-", 1)
		}
		return run.Scope().With(extra).URL(base + "{{op_id}}")
	}
}

// BucketOperation polls a Cloud Storage operation, whose name is not its path.
func BucketOperation(run *lifecycle.Run, operation mapping.Object) (string, error) {
	name := mapping.Text(operation["name"])
	parts, ok := mapping.Parse("projects/{{project}}/buckets/{{bucket}}/operations/{{id}}", name)
	if !ok {
		return "", fmt.Errorf("the operation %q is not in a bucket", name)
	}
	return run.URL(run.Scope().With(mapping.Object{"bucket": parts["bucket"], "op_id": parts["id"]}), "b/{{bucket}}/operations/{{op_id}}")
}
