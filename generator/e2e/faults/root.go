// Package faults proves that a generated provider loses nothing, whatever a server answers. This file
// sets the sweep up, for conformance tests too.
package faults

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
)

// Vendors has the provider of each vendor, with its value of auth.
var Vendors = map[string]string{"acme": "token", "google": "google", "aws": "aws"}

func here(path string) string {
	return filepath.Join(rig.Repo(), "generator/e2e/faults", path)
}

// Root writes into a folder a root with a resource of each shape. Its one downstream is a vendor's provider.
func Root(t testing.TB, root, vendor string) string {
	t.Helper()
	gittest.Write(t, root, map[string]string{
		"products/downstreams.yaml": fmt.Sprintf("downstreams:\n  - {name: terraform-provider-%s, target: provider, provider: %[1]s, "+
			"auth: %s, go_module: example.com/yard/provider}\n", vendor, Vendors[vendor]),
		"products/yard/product.yaml": "name: Yard\nprovider: " + vendor + "\nscopes: [https://yard.example.com/auth]\n" +
			"versions:\n  - {name: ga, base_url: 'https://yard.example.com/v1/'}\n",
	})
	rig.Must(t, os.CopyFS(filepath.Join(root, "products/yard"), os.DirFS(here("testdata/yard"))))
	return root
}

const transportFile = `package rest

import "net/http"

func UseTransport(transport http.RoundTripper) { httpClient.Transport = transport }
`

const testFile = `package sweep_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"example.com/yard/provider/internal/provider"
	"example.com/yard/provider/internal/runtime/rest"
	"example.com/yard/provider/sweep"
)

func TestSweep(t *testing.T) {
	rest.UseTransport(sweep.Transport{})
	sweep.All(t, %q, func() tfprotov5.ProviderServer { return provider.New("test") })
}
`

// Sweep runs the sweep inside a generated provider, on the shapes whose names match a pattern.
func Sweep(t testing.TB, provider, vendor, shapes string) (output string, err error) {
	t.Helper()
	rig.Must(t, os.CopyFS(filepath.Join(provider, "sweep"), os.DirFS(here("sweep"))))
	rig.Must(t, os.WriteFile(filepath.Join(provider, "sweep/sweep_test.go"), fmt.Appendf(nil, testFile, vendor), 0o666))
	rig.Must(t, os.WriteFile(filepath.Join(provider, "internal/runtime/rest/transport.go"), []byte(transportFile), 0o666))
	cmd := exec.Command("go", "test", "-trimpath", "-vet=off", "-count=1", "-timeout=20m", "-v", "-run", "TestSweep/^("+shapes+")$", "./sweep")
	// The user's own AWS settings, such as a CA bundle, would give the provider another transport.
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "AWS_") })
	cmd.Dir, cmd.Env = provider, append(env, "GOWORK=off", "GOGC=800", "TF_LOG_SDK=off", "AWS_EC2_METADATA_DISABLED=true")
	out, err := cmd.CombinedOutput()
	return string(out), err
}
