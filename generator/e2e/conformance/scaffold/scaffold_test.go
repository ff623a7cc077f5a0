//go:build conformance

// Package scaffold_test drafts resources from Google's real discovery documents, and from OpenAPI.
package scaffold_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/scaffold"
	"github.com/tfloom/tfloom/generator/verify"
)

// Each line is an API, its GA and beta versions, and resources.
const drafts = `artifactregistry v1 - Repository Rule
certificatemanager v1 - Certificate DnsAuthorization CertificateMap
cloudkms v1 - KeyRing CryptoKey
cloudtasks v2 - Queue
compute v1 v0.beta Network Address HealthCheck Firewall
container v1 v1beta1 NodePool
file v1 v1beta1 Instance Backup Snapshot
pubsub v1 - Topic Subscription Schema
redis v1 v1beta1 Instance Cluster
secretmanager v1 v1beta2 Secret
workflows v1 - Workflow`

func TestDraftsCompile(t *testing.T) {
	root := t.TempDir()
	for line := range strings.Lines(drafts) {
		words := strings.Fields(line)
		ref := func(version string) string {
			if version == "-" {
				return ""
			}
			return "go:google.golang.org/api@v0.317.0/" + words[0] + "/" + version + "/" + words[0] + "-api.json"
		}
		source, err := scaffold.OpenSource(t.Context(), root, nil, ref(words[1]), ref(words[2]))
		rig.Must(t, err)
		for _, name := range words[3:] {
			files, err := scaffold.Resource(scaffold.Request{Source: source, Folder: words[0], Provider: api.DefaultProvider, Choice: scaffold.Choice{Resource: name}})
			rig.Must(t, err)
			rig.Must(t, output.Put(root, files, []string{"products/" + words[0] + "/product.yaml"}))
		}
	}
	cmd := exec.Command("go", "test", "-trimpath", "-run", "InternalValidate", "./internal/provider")
	cmd.Dir = rig.Generate(t, root, "terraform-provider-google-beta")
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "no tests") {
		t.Errorf("%v\n%s", err, out)
	}
}

// The document is under the root, so verify also holds each request to it.
func TestOpenAPIDraftsVerify(t *testing.T) {
	document, err := os.ReadFile(filepath.Join(rig.Repo(), "cmd/tfloom/testdata/apis/shop.yaml"))
	rig.Must(t, err)
	root := rig.Root(t, map[string]string{
		"shop.yaml": string(document), "products/downstreams.yaml": "downstreams: [{name: terraform-provider-acme, target: provider, provider: acme}]",
	})
	source, err := scaffold.OpenSource(t.Context(), root, nil, filepath.Join(root, "shop.yaml"), "")
	rig.Must(t, err)
	names := []string{"Cart", "Product"}
	for _, name := range names {
		files, err := scaffold.Resource(scaffold.Request{Source: source, Folder: "shop", Provider: "acme", Choice: scaffold.Choice{Resource: name}})
		rig.Must(t, err)
		rig.Must(t, output.Put(root, files, []string{"products/shop/product.yaml"}))
	}
	opts := generator.Options{Options: api.Options{Root: root}}
	session, err := generator.Open(opts)
	rig.Must(t, err)
	if len(session.Diagnostics) > 0 {
		t.Fatal(session.Diagnostics)
	}
	results, err := verify.Run(t.Context(), &verify.Root{Session: session, Options: opts}, verify.Options{Quick: true})
	if err != nil || len(results) != len(names) {
		t.Fatal(err, results)
	}
	for _, result := range results {
		if result.Fields == 0 {
			t.Errorf("no field of %s was changed", result.Resource.Name)
		}
		for _, failure := range result.Failures {
			t.Errorf("%s: %s: %s", failure.Pos, failure.Check, failure.Message)
		}
	}
}
