package cloud_test

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/verify/cloud"
	"github.com/tfloom/tfloom/generator/verify/rig"
)

// Compute Engine's written fake serves any snapshot, for instances to refer to.
func TestWhatIsDeletedStaysGone(t *testing.T) {
	session := rig.Open(t, generator.Options{Options: api.Options{Root: rig.Root(t, map[string]string{
		"products/compute/product.yaml": "name: Compute\nversions: [{name: ga, base_url: 'https://compute.googleapis.com/compute/v1/'}]\n",
		"products/compute/Snapshot.yaml": `
name: Snapshot
description: Its create does not name the project.
base_url: projects/{{project}}/global/snapshots
create_url: createSnapshot
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
`})}})
	d, blueprint := session.Downstreams[0], &cloud.Blueprint{}
	rig.Must(t, blueprint.Add(t.Context(), session.Project, d, session.Model(d)))
	served, err := blueprint.Start(0)
	rig.Must(t, err)
	defer served.Close()

	const snapshots = "projects/demo/global/snapshots/"
	for _, c := range []struct {
		verb, path, body string
		want             int
	}{
		{"POST", "createSnapshot", `{"name": "a"}`, 200},
		{"DELETE", snapshots + "a", "", 200},
		{"GET", snapshots + "a", "", 404},
		{"GET", snapshots + "given", "", 200},
		{"POST", "createSnapshot", `{"name": "a"}`, 200},
		{"GET", snapshots + "a", "", 200},
	} {
		w := httptest.NewRecorder()
		served.ServeHTTP(w, httptest.NewRequest(c.verb, "/compute/v1/"+c.path, strings.NewReader(c.body)))
		rig.Equal(t, c.verb+" "+c.path, c.want, w.Code)
	}
}
