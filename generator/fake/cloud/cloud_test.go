package cloud_test

import "testing"

// Compute Engine's written fake serves any snapshot or network, for instances to refer to.
func TestAnObjectIsFoundOnlyWhileItExists(t *testing.T) {
	const global = "/compute/v1/projects/demo/global/"
	create := exchange{"POST", "/compute/v1/createSnapshot", `{"name": "a"}`, 200, ""}
	play(t, map[string]string{
		"products/compute/product.yaml": computeProduct,
		"products/compute/Snapshot.yaml": `
name: Snapshot
description: Its create does not name the project.
base_url: projects/{{project}}/global/snapshots
create_url: createSnapshot
` + nameOnly},
		exchange{"GET", global + "snapshots/a", "", 404, ""},
		create,
		exchange{"DELETE", global + "snapshots/a", "", 200, ""},
		exchange{"GET", global + "snapshots/a", "", 404, ""},
		exchange{"GET", global + "networks/given", "", 200, ""},
		create,
		exchange{"GET", global + "snapshots/a", "", 200, ""},
	)
}
