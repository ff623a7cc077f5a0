package faults_test

import (
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/faults"
	"github.com/tfloom/tfloom/generator/e2e/faults/sweep"
	"github.com/tfloom/tfloom/generator/e2e/rig"
)

var (
	root      string
	writeRoot sync.Once
)

func TestMain(m *testing.M) {
	var err error
	if root, err = os.MkdirTemp("", "tfloom-faults"); err != nil {
		panic(err)
	}
	status := rig.Main(m)
	_ = os.RemoveAll(root)
	os.Exit(status)
}

// provider returns the folder of the built provider.
func provider(t *testing.T) string {
	writeRoot.Do(func() { faults.Root(t, root, "acme") })
	return rig.Provider(t, root, "terraform-provider-acme")
}

// together runs subtests all at once. They mostly wait, so the limit on parallel tests would only slow them.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	t.Parallel()
	provider(t)
	var all sync.WaitGroup
	for name, test := range tests {
		all.Go(func() { t.Run(name, test) })
	}
	all.Wait()
}

func TestSampleOfTheSweepUnderTerraform(t *testing.T) {
	tests := map[string]func(*testing.T){}
	for _, c := range []struct {
		shape, action, fault string
		at                   int
		landed, lasting      bool
	}{
		{"plain", "read", "200 empty", 0, false, true},
		{"plain", "read", "404 HTML", 0, false, true},
		{"plain", "create", "502 HTML", 1, true, false},
		{"plain", "rename", "reset", 2, true, false},
		{"plain", "rename over", "404 JSON", 0, false, false},
		{"keyed", "create over", "404 JSON", 0, false, false},
		{"keyed", "update", "200 empty", 0, false, false},
		{"numbered", "create", "503 JSON", 0, true, false},
		{"numbered", "create", "200 empty", 0, true, false},
		{"job", "create", "interrupt", 1, false, false},
		{"slow", "create", "200 broken off", 1, true, false},
		{"slow", "delete", "200 empty", 0, false, false},
		{"staged", "import", "200 other keys", 0, false, false},
		{"item", "create", "200 {}", 0, false, true},
		{"plain_iam_member", "create", "200 empty", 0, false, false},
	} {
		injection := &sweep.Injection{Fault: sweep.FaultNamed(c.fault), At: c.at, Landed: c.landed, Lasting: c.lasting}
		tests[fmt.Sprint(c.shape, " ", c.action, ": ", injection)] = func(t *testing.T) {
			network := &sweep.Network{API: sweep.NewAPI("acme")}
			driver := &faults.Driver{Terraform: faults.Workspace(t, provider(t), network), T: t, Shape: c.shape}
			run := &sweep.Run{Shape: sweep.ShapeNamed(c.shape), Action: c.action, Driver: driver, Network: network}
			requests, err := run.Try(t.Context(), injection)
			rig.Must(t, err)
			if len(requests) <= c.at {
				t.Errorf("the fault was never injected: the requests are %v", requests)
			}
		}
	}
	together(t, tests)
}
