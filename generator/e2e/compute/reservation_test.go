package compute

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/compute"
)

var reservations = kind{"google_compute_reservation", "reservations", func(name, body string) string {
	return fmt.Sprintf(`resource "google_compute_reservation" %q { name = %[1]q; zone = "us-central1-a"; %s }`, name, body)
}}

func machines(count int, more string) string {
	return fmt.Sprintf(`specific_reservation { count = %d; instance_properties { machine_type = "n1-highmem-8"; %s } };`, count, more)
}

func shared(projects ...string) string {
	blocks := ""
	for _, project := range projects {
		blocks += fmt.Sprintf(`project_map { id = %q; project_id = %[1]q };`, project)
	}
	return machines(1, "") + `share_settings { share_type = "SPECIFIC_PROJECTS";` + blocks + `}`
}

func TestReservationLifeCycle(t *testing.T) {
	w := newWorld(t)
	w.api.NumberProjects = true
	const (
		devices = `guest_accelerators { accelerator_type = "nvidia-tesla-v100"; accelerator_count = 1 }; local_ssds { disk_size_gb = 375 }`
		paths   = "paths=shareSettings.projectMap."
	)
	config := w.play(reservations, map[string][]step{
		"sized": {
			create(machines(2, devices)).inState(at{"status": "READY", "specific_reservation.assured_count": "2", "share_settings.share_type": "LOCAL"}),
			update(machines(1, devices), "resize {specificSkuCount:1}"),
			replace(machines(1, "")),
		},
		"shared": {
			create(shared("a", "b")).onServer(at{"shareSettings.projectMap." + compute.ProjectNumber("a") + ".projectId": compute.ProjectNumber("a")}),
			update(shared("b", "7"),
				"PATCH?"+paths+"7 {name:shared,shareSettings:{projectMap:{7:{projectId:7}},shareType:SPECIFIC_PROJECTS}}",
				"PATCH?"+paths+compute.ProjectNumber("a")+" {name:shared,shareSettings:{projectMap:{},shareType:SPECIFIC_PROJECTS}}"),
			update(shared("7"), "PATCH?"+paths+compute.ProjectNumber("b")+" {name:shared,shareSettings:{projectMap:{},shareType:SPECIFIC_PROJECTS}}"),
		},
		"by-id": {create(shared("a"))},
		"defaults": {
			create(machines(1, "")),
			same(machines(1, "") + `share_settings { share_type = "LOCAL" }; reservation_sharing_policy { service_share_type = "DISALLOW_ALL" }`),
			replace(machines(1, "") + `specific_reservation_required = true`),
		},
		"timed": {
			create(machines(1, "") + `delete_after_duration { seconds = "3600" }`).inState(at{"delete_at_time": "2024-04-24T19:53:57-07:00"}),
			replace(machines(1, "") + `delete_at_time = "2030-01-01T00:00:00Z"`),
			same(machines(1, "") + `delete_at_time = "2030-01-01T01:00:00+01:00"`),
		},
		"included":  {create(strings.Replace(machines(1, ""), "n1-highmem-8", "a2-ultragpu-1g", 1))},
		"custom":    {create(strings.Replace(machines(1, ""), "n1-highmem-8", "n2-custom-4-32768", 1))},
		"templated": {create(`specific_reservation { count = 1; source_instance_template = "t" }`)},
	})

	w.server.Edit(func(store fake.Store) {
		store[key("reservations", "sized")]["resourceStatus"] = fake.Object{"reservationBlockCount": 1}
		store[key("reservations", "sized/reservationBlocks")] = fake.Object{"items": []any{fake.Object{"name": "block-1"}}}
	})
	config = append(config, `data "google_compute_reservation" "r" { name = "sized"; zone = "us-central1-a" }`)
	plan := w.reimport(reservations, config, "sized", "shared", "by-id", "defaults", "timed", "included", "custom", "templated")
	for _, change := range plan.JSON.ResourceChanges {
		// State takes the id for the number that was imported.
		if actions := change.Change.Actions; actions.Update() != (change.Name == "by-id") || actions.Replace() {
			t.Fatalf("an import should change nothing:\n%s", plan.Text)
		}
	}
	w.Apply()
	rig.Has(t, "the data source", w.State()["data.google_compute_reservation.r"].Attributes,
		at{"id": zone + "/reservations/sized", "specific_reservation.count": "1", "block_names.0": "block-1"})
	w.wantWrites(nil)
	w.WantEmpty()
	w.Run("destroy", "-auto-approve")
	if writes := w.writes(); len(writes) != 8 || w.server.Get(key("reservations", "sized")) != nil {
		t.Errorf("destroy sent %v", writes)
	}
}
