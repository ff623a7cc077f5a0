package recorded

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/fake"
)

func TestBothFormatsReadAlikeAndPlay(t *testing.T) {
	want := []Exchange{{
		Method: "GET", API: "compute", Version: "beta", Path: "projects/demo/things/t-x1", Query: url.Values{"alt": {"json"}},
		Request: fake.Object{"a": json.Number("1")}, Status: 200, Response: fake.Object{"name": "thingid"},
	}}
	for name, text := range map[string]string{
		"a.log": "GET https://compute.example.com/compute/beta/projects/${projectId}/things/t-${uniqueId}?alt=json\nAccept: */*\n\n" +
			"{\"a\": 1}\n\n200 OK\nServer: x\n\n{\"name\": \"${thingID}\"}\n\n---\n",
		"a.yaml": "interactions:\n- request: {method: GET, url: 'https://compute.example.com/compute/beta/projects/demo/things/t-x1?alt=json', body: '{\"a\": 1}'}\n" +
			"  response: {code: 200, body: '{\"name\": \"thingid\"}'}\n",
	} {
		file := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := Read(file)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Fatalf("%s: %v (-want +got):\n%s", name, err, diff)
		}
	}
	store := fake.Store{}
	Load(store, want)
	for request, status := range map[[2]string]int{{"GET", "t-x1"}: 200, {"GET", "other"}: 404, {"PUT", "t-x1"}: 405} {
		req := &fake.Request{Method: request[0], API: "compute", Path: "v1/projects/demo/things/" + request[1]}
		if got := (Player{}).Serve(store, req).Status; got != status {
			t.Errorf("%v: status %d, want %d", request, got, status)
		}
	}
}
