//go:build conformance

package switching_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

// reader follows docs/switching.md, with both providers installed from a mirror as the page says.
type reader struct {
	*world
	t        *testing.T
	provider string
}

func newReader(t *testing.T, provider string) *reader {
	t.Parallel()
	w, mirror := newWorld(t, rig.Repo(), provider), t.TempDir()
	for namespace, dir := range map[string]string{"hashicorp": hashiCorps(t, provider), "tfloom": w.Providers[provider]} {
		binaries, err := filepath.Glob(filepath.Join(dir, "terraform-provider-*"))
		rig.Must(t, err)
		into := filepath.Join(mirror, "registry.terraform.io", namespace, provider, "1.0.0", runtime.GOOS+"_"+runtime.GOARCH)
		rig.Must(t, os.MkdirAll(into, 0o777))
		rig.Must(t, os.Symlink(binaries[0], filepath.Join(into, "terraform-provider-"+provider)))
	}
	rig.Must(t, w.Write("mirror.tfrc", fmt.Sprintf("provider_installation {\n filesystem_mirror { path = %q }\n}\n", mirror)))
	w.Env = append(w.Env, "TF_CLI_CONFIG_FILE="+filepath.Join(w.Dir, "mirror.tfrc"))
	var err error
	w.Binary, err = exec.LookPath("terraform")
	rig.Must(t, err)
	return &reader{w, t, provider}
}

// block returns the nth code block of a language in a section of the page.
func (r *reader) block(section, language string, n int) string {
	_, text, _ := strings.Cut(rig.Read(r.t, rig.Repo(), "docs/switching.md"), "\n## "+section+"\n")
	text, _, _ = strings.Cut(text, "\n## ")
	blocks := regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(text, -1)
	if n >= len(blocks) {
		r.t.Fatalf("the section %q lacks its block %d of %s", section, n, language)
	}
	return strings.ReplaceAll(blocks[n][1], "google", r.provider)
}

// follow runs the nth block of commands in a section. They must write nothing to the API.
func (r *reader) follow(section string, n int) {
	r.t.Helper()
	r.cloud.Requests()
	terraform, err := r.Command(r.t.Context())
	rig.Must(r.t, err)
	shell := exec.CommandContext(r.t.Context(), "sh", "-e", "-c", r.block(section, "sh", n))
	shell.Dir, shell.Env = terraform.Dir, terraform.Env
	if out, err := shell.CombinedOutput(); err != nil {
		r.t.Fatalf("%s: %v\n%s", section, err, out)
	}
	for _, req := range r.cloud.Requests() {
		if req.Method != http.MethodGet {
			r.t.Errorf("%s has sent %s %s", section, req.Method, req.Path)
		}
	}
}

var settings = map[string]string{
	"google": `poll_interval = "10ms"`,
	"aws": `skip_credentials_validation = true
		skip_requesting_account_id = true
		default_tags { tags = { env = "test" } }`,
}

func (r *reader) providerBlock(name string) string {
	return fmt.Sprintf("provider %q {\n%s\n}\n", name, settings[r.provider])
}

// from writes a configuration that has only one namespace's provider.
func (r *reader) from(namespace, resources string) *rig.Terraform {
	const required = "terraform {\n required_providers {\n %s = { source = \"%s/%[1]s\" }\n }\n}\n"
	return r.Config(fmt.Sprintf(required, r.provider, namespace) + r.providerBlock(r.provider) + resources)
}

// wantOurs checks how many resources the state gives to our provider.
func (r *reader) wantOurs(count int) {
	r.t.Helper()
	rig.Equal(r.t, "resources under our provider", count, strings.Count(r.Run("state", "pull"), "/tfloom/"))
}

func estate(t *testing.T, provider string) string {
	if provider == "aws" {
		return rig.Read(t, "testdata/eks.tf")
	}
	// HashiCorp's provider replaces a pool on every run if its metadata lacks the key that GKE adds.
	pools := strings.ReplaceAll(rig.Read(t, "../google/testdata/pools.tf"), `{ owner = "data" }`, `{ disable-legacy-endpoints = "true" }`)
	return pools + rig.Read(t, "../google/testdata/instances.tf") +
		rig.Read(t, rig.Repo(), "products/container/examples/cluster_basic.tf") +
		rig.Read(t, rig.Repo(), "products/container/examples/cluster_private.tf")
}

func TestBesideTheirsAndBack(t *testing.T) {
	for provider, moved := range map[string]string{"google": "google_container_node_pool", "aws": "aws_eks_node_group"} {
		t.Run(provider, func(t *testing.T) {
			const section = "Using ours beside theirs"
			r, resources := newReader(t, provider), estate(t, provider)
			r.from("hashicorp", resources).Run("init")
			r.Apply()

			opening := regexp.MustCompile(`resource "` + moved + `" "\w+" \{`)
			both := r.block(section, "hcl", 0) + r.providerBlock(provider) + r.providerBlock("tfloom")
			r.Config(both + opening.ReplaceAllString(resources, "$0\nprovider = tfloom"))
			r.follow(section, 0)
			r.wantOurs(len(opening.FindAllString(resources, -1)))

			r.follow("Going back", 0)
			r.from("hashicorp", resources)
			r.follow("Going back", 1)
			r.wantOurs(0)
		})
	}
}

// What ours has made must suit theirs as well, and then ours again.
func TestBackAndForth(t *testing.T) {
	for _, provider := range []string{"google", "aws"} {
		t.Run(provider, func(t *testing.T) {
			r, resources := newReader(t, provider), estate(t, provider)
			r.from("tfloom", resources).Run("init")
			r.Apply()

			r.follow("Going back", 0)
			r.from("hashicorp", resources)
			r.follow("Going back", 1)
			r.Apply("-refresh-only")
			r.wantOurs(0)

			r.from("tfloom", resources)
			r.follow("Moving everything", 0)
			r.wantOurs(strings.Count(resources, "resource \"") + strings.Count(resources, "data \""))
		})
	}
}
