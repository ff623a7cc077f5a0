//go:build conformance

package google

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/conformance/recorded"
	"github.com/tfloom/tfloom/generator/fake"
)

// The instances were made from a template, which supplied their machine type and network.
const recordedInstance = `
  machine_type = "n1-standard-1"
  labels       = { cnrm-test = "true", managed-by-cnrm = "true" }
  boot_disk {
    device_name = "persistent-disk-0"
    interface   = "SCSI"
    initialize_params {
      type  = "pd-standard"
      image = "projects/debian-cloud/global/images/family/debian-11"
    }
  }
  network_interface {
    network = "default"
  }
  scheduling {
    automatic_restart   = true
    on_host_maintenance = "MIGRATE"
    provisioning_model  = "STANDARD"
  }`

const basicReservation = `
  description = "Reservation for 2 basic machines which will become generally available for VM instances to consume."
  specific_reservation {
    count = 2
    instance_properties {
      machine_type     = "n1-standard-1"
      min_cpu_platform = "Intel Sandy Bridge"
    }
  }`

func fullReservation(count int) string {
	return fmt.Sprintf(`
  description                   = "Full compute reservation"
  specific_reservation_required = true
  share_settings {
    share_type = "LOCAL"
  }
  specific_reservation {
    count = %d
    instance_properties {
      machine_type     = "n1-highmem-8"
      min_cpu_platform = "Intel Skylake"
      guest_accelerators {
        accelerator_count = 1
        accelerator_type  = "nvidia-tesla-v100"
      }
      local_ssds {
        disk_size_gb = 375
        interface    = "NVME"
      }
    }
  }`, count)
}

var sharedReservation = fmt.Sprintf(`
  specific_reservation {
    count = 1
    instance_properties {
      machine_type = "n1-standard-1"
    }
  }
  share_settings {
    share_type = "SPECIFIC_PROJECTS"
    project_map {
      id         = %q
      project_id = %[1]q
    }
  }`, recorded.ProjectNumber)

// TestRecordedInstancesAndReservations imports each recorded response into the configuration that
// matches the last request before it.
func TestRecordedInstancesAndReservations(t *testing.T) {
	for _, c := range []struct {
		file, kind, provider string
		// configs has one for each successful read.
		configs []string
	}{
		{"real-instance-cassette.yaml", "instance", "google-beta", slices.Repeat([]string{recordedInstance}, 6)},
		{"real-reservation-basic.log", "reservation", "google", []string{basicReservation}},
		{"real-reservation-full.log", "reservation", "google", []string{fullReservation(2), fullReservation(1)}},
		{"real-reservation-share-change.log", "reservation", "google", []string{sharedReservation, sharedReservation}},
	} {
		t.Run(c.file, func(t *testing.T) {
			r := newReplay(t, c.file, c.provider)
			reads := slices.DeleteFunc(r.exchanges, func(e recorded.Exchange) bool {
				return e.Method != http.MethodGet || e.Status != http.StatusOK || e.Response["kind"] != "compute#"+c.kind
			})
			if len(reads) != len(c.configs) {
				t.Fatalf("the recording has %d reads, and the test %d configurations", len(reads), len(c.configs))
			}
			for i, e := range reads {
				r.load(e)
				body := fmt.Sprintf("project = %q\nzone = \"us-central1-a\"\nname = %q\n", strings.Split(e.Path, "/")[1], fake.LastSegment(e.Path))
				r.wantImported(imported{"google_compute_" + c.kind, fmt.Sprint("read", i+1), e.Path, body + c.configs[i]})
			}
		})
	}
}
