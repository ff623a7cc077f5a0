//go:build conformance

// Package checkout runs tfloom on Magic Modules' mmv1 folder, unedited, at two of its commits.
package checkout

import (
	"sync"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
)

const (
	ga        = "terraform-provider-google"
	beta      = "terraform-provider-google-beta"
	converter = "terraform-google-conversion"
)

// eachCheckout runs a subtest on each root.
func eachCheckout(t *testing.T, test func(t *testing.T, name, root string)) {
	for _, name := range []string{"head", "7.33"} {
		t.Run(name, func(t *testing.T) { test(t, name, rig.Shared(t, "mmv1/"+name)) })
	}
}

var sessions sync.Map // root to *generator.Session

// open loads a root once for all tests.
func open(t *testing.T, root string) *generator.Session {
	t.Helper()
	session, loaded := sessions.Load(root)
	if !loaded {
		session = rig.Open(t, generator.Options{Options: api.Options{Root: root}})
		sessions.Store(root, session)
	}
	return session.(*generator.Session)
}
