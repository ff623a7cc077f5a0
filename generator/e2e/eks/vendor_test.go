package eks_test

import (
	"bytes"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
)

// Each downstream must name its own vendor's credential library, and no file of it the other's.
func TestVendorsStayApart(t *testing.T) {
	t.Parallel()
	libraries := map[string]string{"aws": "github.com/aws/", "google": "cloud.google.com/go/auth"}
	session := rig.Open(t, generator.Options{Options: api.Options{Root: rig.Repo()}})
	for _, d := range session.Downstreams {
		if d.Target == "module" {
			continue
		}
		files, err := session.Render(d, nil)
		rig.Must(t, err)
		for vendor, library := range libraries {
			var holders []string
			for _, f := range files {
				if bytes.Contains(f.Data, []byte(library)) {
					holders = append(holders, f.Path)
				}
			}
			if vendor != d.Provider && len(holders) > 0 {
				t.Errorf("%s depends on %s, in %v", d.Name, library, holders)
			} else if vendor == d.Provider && d.Target == "provider" && len(holders) == 0 {
				t.Errorf("%s does not use %s", d.Name, library)
			}
		}
	}
}
