//go:build conformance

package google

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/compute"
)

func TestBetaOnlyFields(t *testing.T) {
	t.Parallel()
	server, tf := rig.Google(t, rig.Repo(), "google-beta", "compute", "beta")
	server.Mount(compute.Name, &compute.API{NumberProjects: true})
	const zone = "compute/projects/demo/zones/us-central1-a"
	for _, c := range []struct{ interval, project string }{{"PERIODIC", "a"}, {"AS_NEEDED", "b"}} {
		tf.Config(fmt.Sprintf(`
resource "google_compute_instance" "vm" {
  provider                    = google-beta
  name                        = "vm"
  machine_type                = "e2-small"
  erase_windows_vss_signature = true
  boot_disk { source = "boot-1" }
  network_interface { network = "default" }
  scheduling { maintenance_interval = %q }
  reservation_affinity { type = "ANY_RESERVATION_THEN_FAIL" }
}

resource "google_compute_reservation" "r" {
  provider = google-beta
  name     = "r"
  zone     = "us-central1-a"
  specific_reservation {
    count = 1
    instance_properties { machine_type = "e2-small" }
  }
  share_settings {
    share_type = "SPECIFIC_PROJECTS"
    projects   = [%q]
  }
}`, c.interval, c.project)).Apply()
		tf.WantEmpty()
		shared := fake.Child(server.Get(zone+"/reservations/r"), "shareSettings.projectMap")
		got := append(slices.Collect(maps.Keys(shared)), fake.Text(server.Get(zone+"/instances/vm"), "scheduling.maintenanceInterval"))
		rig.Equal(t, "on the server", []string{compute.ProjectNumber(c.project), c.interval}, got)
	}
}
