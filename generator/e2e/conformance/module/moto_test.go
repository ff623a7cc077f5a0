//go:build conformance

package module_test

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

// startMoto runs moto on a loopback port of its own choosing, and returns its address.
func startMoto(t *testing.T) string {
	cmd := exec.CommandContext(t.Context(), "moto_server", "-H", "127.0.0.1", "-p", "0")
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "AWS_EC2_METADATA_DISABLED=true"}
	log, err := cmd.StderrPipe()
	rig.Must(t, err)
	rig.Must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the end of the test's context has killed it
	listening := regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address := listening.FindString(lines.Text()); address != "" {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return address
		}
	}
	t.Fatal("moto_server ended without listening")
	return ""
}

// described asks moto for the node group. Moto routes by the service in the credential's scope.
func described(t *testing.T, address string) (status int, group map[string]any) {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address+"/clusters/c1/node-groups/g", nil)
	rig.Must(t, err)
	req.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential=dummy/20260101/us-west-2/eks/aws4_request, SignedHeaders=host, Signature=0")
	resp, err := http.DefaultClient.Do(req)
	rig.Must(t, err)
	defer func() { _ = resp.Body.Close() }()
	var body struct{ Nodegroup map[string]any }
	rig.Must(t, json.NewDecoder(resp.Body).Decode(&body))
	return resp.StatusCode, body.Nodegroup
}

func TestNodeGroupAgainstMoto(t *testing.T) {
	t.Parallel()
	address := startMoto(t)
	tf := rig.NewTerraform(t, map[string]string{"aws": rig.Provider(t, rig.Repo(), "terraform-provider-aws")})
	// Moto invents an SSH key for a group that has none, so this one has its own. It also drops
	// updateConfig, which is left unset here.
	config := func(body string) *rig.Terraform {
		return tf.Config(`provider "aws" {
			region                  = "us-west-2"
			access_key              = "dummy"
			secret_key              = "dummy-secret"
			skip_metadata_api_check = true
			endpoints { eks = "` + address + `" }
		}
		resource "aws_eks_cluster" "c" {
			name     = "c1"
			role_arn = "arn:aws:iam::123456789012:role/cluster"
			vpc_config { subnet_ids = ["subnet-0a1", "subnet-0b2"] }
		}
		resource "aws_eks_node_group" "g" {
			cluster_name    = aws_eks_cluster.c.name
			node_group_name = "g"
			node_role_arn   = "arn:aws:iam::123456789012:role/nodes"
			subnet_ids      = ["subnet-0a1"]
			remote_access { ec2_ssh_key = "ops" }
			scaling_config {
				min_size     = 0
				desired_size = 1
				max_size     = 2
			}
			` + body + "\n}")
	}
	taint := func(key, value string) string {
		return "\ntaint {\n key = \"" + key + "\"\n value = \"" + value + "\"\n effect = \"NO_SCHEDULE\"\n}"
	}
	want := func(labels map[string]any, taints int) map[string]any {
		t.Helper()
		_, group := described(t, address)
		held, _ := group["taints"].([]any)
		if diff := cmp.Diff(labels, group["labels"]); diff != "" || len(held) != taints {
			t.Fatalf("moto holds the taints %v, and its labels differ by:\n%s", held, diff)
		}
		tf.WantEmpty()
		return group
	}

	config(`labels = { keep = "1", change = "1", drop = "1" }` + taint("a", "1") + taint("b", "1")).Apply()
	created := want(map[string]any{"keep": "1", "change": "1", "drop": "1"}, 2)

	config(`labels = { keep = "1", change = "2", add = "1" }` + taint("a", "2")).Apply()
	updated := want(map[string]any{"keep": "1", "change": "2", "add": "1"}, 1)
	wantTaints := []any{map[string]any{"key": "a", "value": "2", "effect": "NO_SCHEDULE"}}
	if diff := cmp.Diff([]any{created["nodegroupArn"], wantTaints}, []any{updated["nodegroupArn"], updated["taints"]}); diff != "" {
		t.Errorf("the same group should have the new taint:\n%s", diff)
	}

	tf.Run("state", "rm", "aws_eks_node_group.g")
	tf.Run("import", "aws_eks_node_group.g", "c1:g")
	tf.WantEmpty()

	tf.Apply("-destroy")
	if status, _ := described(t, address); status != http.StatusNotFound {
		t.Errorf("after destroy, moto answers %d", status)
	}
}
