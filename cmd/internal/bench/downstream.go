//go:build unix

package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/compute"
	"github.com/tfloom/tfloom/generator/fake/gke"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// shipped generates one of the shipped downstreams, and returns its folder.
func (b *bench) shipped(downstream string) string {
	out := b.fresh("out")
	execute(exec.Command(b.tfloom, "generate", "--output", out, "--downstream", downstream))
	return filepath.Join(out, downstream)
}

const plannedPool = `{"address": "google_container_node_pool.p[%d]", "mode": "managed", "type": "google_container_node_pool", "name": "p", "index": %[1]d,
"provider_name": "google", "change": {"actions": ["create"], "before": null, "after_unknown": {"id": true}, "after": {
"name": "p%[1]d", "cluster": "c1", "location": "us-central1-a", "project": "demo", "node_count": 1, "autoscaling": [{"min_node_count": 1, "max_node_count": 3}],
"node_config": [{"machine_type": "n1-standard-4", "labels": {"team": "ml"}, "guest_accelerator": [{"type": "nvidia-tesla-t4", "count": 1}],
"taint": [{"key": "team", "value": "ml", "effect": "NO_SCHEDULE"}]}]}}}`

func (b *bench) conversion() {
	tgc, plan := b.fresh("tgc"), b.fresh("plan.json")
	build := exec.Command("go", "build", "-o", tgc, "./cmd/tgc")
	build.Dir = b.shipped("terraform-google-conversion")
	execute(build)
	for _, count := range []int{10_000, 100_000} {
		changes := make([]string, count)
		for i := range changes {
			changes[i] = fmt.Sprintf(plannedPool, i)
		}
		write(plan, `{"format_version": "1.2", "resource_changes": [`+strings.Join(changes, ",")+`]}`)
		convert := func(output string, args ...string) cost {
			return b.median(func() *exec.Cmd { return exec.Command(tgc, append(args, "--output-path", b.fresh(output))...) })
		}
		row(fmt.Sprintf("`tfplan2cai`, %d node pools", count), convert("assets.json", "tfplan2cai", "convert", plan, "--ancestry", "organizations/1"))
		row(fmt.Sprintf("`cai2hcl`, %d node pools", count), convert("main.tf", "cai2hcl", "convert", b.last["assets.json"]))
	}
}

const pools = `resource "google_container_node_pool" "p" {
  count      = %d
  name       = "p${count.index}"
  cluster    = "c1"
  node_count = 1
  node_config {
    machine_type = "n1-standard-4"
    labels       = { team = "ml" }
  }
}`

// plans times an empty plan, with each provider on state that it wrote.
func (b *bench) plans() {
	ours := b.fresh("ours")
	check(terraform.Build(context.Background(), b.shipped("terraform-provider-google"), ours, "google"))
	providers := []string{ours}
	if peer := os.Getenv("TFLOOM_GOOGLE_PROVIDER"); peer != "" {
		providers = append(providers, peer)
	}
	b.plan("Provider start-up (`terraform plan` with no objects)", providers, 0)
	b.plan("`terraform plan`, 1 node pool", providers, 1)
	b.plan("`terraform plan`, 200 node pools", providers, 200)
}

func (b *bench) plan(work string, providers []string, count int) {
	refusing := httptest.NewServer(fake.NewServer())
	defer refusing.Close()
	var servers []*fake.Server
	var jobs []job
	for _, provider := range providers {
		server := fake.NewServer()
		gke.Mount(server).ParallelPools = true
		server.Mount("compute", &compute.API{})
		listener := httptest.NewServer(server)
		defer listener.Close()
		w := &terraform.Workspace{
			Binary: must(terraform.Find()), Dir: b.fresh("workspace"), Providers: map[string]string{"google": provider},
			// The workspace's own shortcuts are switched off, to time what users run.
			Env: append(rig.GoogleEnv(listener.URL, "container", "v1", "compute", "v1"), "HTTPS_PROXY="+refusing.URL, "TF_DISABLE_PLUGIN_TLS=", "GOGC="),
		}
		write(filepath.Join(w.Dir, "main.tf"), fmt.Sprintf(pools, count))
		must(w.Apply(context.Background(), "-parallelism=100"))
		server.Requests()
		servers = append(servers, server)
		jobs = append(jobs, func() *exec.Cmd { return must(w.Command(context.Background(), "plan", "-detailed-exitcode")) })
	}
	cells, costs := []any{work}, b.medians(jobs...)
	for i, c := range costs {
		cells = append(cells, fmt.Sprintf("%.3g s, %d requests", c.wall.Seconds(), len(servers[i].Requests())/b.runs))
	}
	if len(costs) > 1 {
		cells = append(cells, ratio(costs[1].wall, costs[0].wall))
	}
	row(cells...)
}

func (b *bench) verification() {
	row("`verify`, the shipped node pool", b.time(b.tfloom, "verify", "--product", "container", "--resource", "NodePool"))
	row("`verify --quick`, all six shipped resources", execute(exec.Command(b.tfloom, "verify", "--quick")))
	row("`verify`, all six", execute(exec.Command(b.tfloom, "verify")))
}

// builds runs once each: a cold build takes minutes.
func (b *bench) builds() {
	out, cache := b.fresh("out"), b.fresh("cache")
	build := func(root string) cost {
		execute(exec.Command(b.tfloom, "generate", "--root", root, "--output", out, "--downstream", beta))
		cmd := exec.Command("go", "build", "-o", b.fresh("provider"), ".")
		cmd.Dir, cmd.Env = filepath.Join(out, beta), append(os.Environ(), "GOCACHE="+cache)
		return execute(cmd)
	}
	row("`go build` of the corpus's provider, empty build cache", build(b.corpus))
	row("`go build` again, after one field is added to Compute", build(b.edited()))
}
