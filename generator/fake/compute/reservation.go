package compute

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tfloom/tfloom/generator/fake"
)

var reservationMethods = map[string]handler{
	"POST resize": func(c *call, reservation fake.Object) *fake.Response {
		return setCount(fake.Ensure(reservation, "specificReservation"), c.Body, "specificSkuCount")
	},
	"PATCH":  patchReservation,
	"DELETE": func(*call, fake.Object) *fake.Response { return nil },
}

func insertReservation(c *call, reservation fake.Object) *fake.Response {
	dropEmpty(reservation)
	delete(reservation, "params")
	reservation["kind"], reservation["status"] = "compute#reservation", "READY"
	fake.Fill(reservation, fake.Object{"specificReservationRequired": false})
	fake.Fill(fake.Ensure(reservation, "reservationSharingPolicy"), fake.Object{"serviceShareType": "DISALLOW_ALL"})
	if duration := fake.Child(reservation, "deleteAfterDuration"); duration != nil {
		created, _ := time.Parse(time.RFC3339, timestamp) // a constant
		reservation["deleteAtTime"] = created.Add(time.Duration(fake.Int(duration, "seconds")) * time.Second).Format(time.RFC3339)
		delete(reservation, "deleteAfterDuration")
	}

	specific := fake.Ensure(reservation, "specificReservation")
	specific["inUseCount"] = "0"
	if (specific["instanceProperties"] == nil) == (fake.Text(specific, "sourceInstanceTemplate") == "") {
		return invalid("resource.specificReservation", "", "Give either instanceProperties or a sourceInstanceTemplate.")
	}
	fake.Fill(specific, fake.Object{"instanceProperties": fake.Object{"machineType": "e2-medium"}}) // every template's
	includeInReservation(fake.Child(specific, "instanceProperties"))
	for _, ssd := range fake.Children(fake.Child(specific, "instanceProperties"), "localSsds") {
		fake.Fill(ssd, fake.Object{"interface": "SCSI"})
		quote(ssd, "diskSizeGb")
	}

	share := fake.Ensure(reservation, "shareSettings")
	fake.Fill(share, fake.Object{"shareType": "LOCAL"})
	return cmp.Or(
		setCount(specific, specific, "count"), c.link(specific, "sourceInstanceTemplate", "instanceTemplates"), c.shareWithAll(share, fake.Clone(share)),
	)
}

func setCount(specific, from fake.Object, name string) *fake.Response {
	if fake.Int(from, name) < max(1, fake.Int(specific, "inUseCount")) {
		return invalid(name, from[name], "The count must be at least 1, and cover the instances in use.")
	}
	specific["count"], specific["assuredCount"] = fake.Text(from, name), fake.Text(from, name)
	return nil
}

// patchReservation changes what paths names. A project in the body is added, and one not there removed.
func patchReservation(c *call, reservation fake.Object) *fake.Response {
	paths := strings.Split(strings.Join(slices.Concat(c.Query["paths"], c.Query["updateMask"]), ","), ",")
	share, sent := fake.Ensure(reservation, "shareSettings"), fake.Child(c.Body, "shareSettings")
	var refusals []*fake.Response
	adds := map[bool]bool{}
	for _, path := range paths {
		switch parts := strings.SplitN(path, ".", 3); {
		case len(parts) == 3 && parts[0] == "shareSettings" && parts[1] == "projectMap":
			refusals = append(refusals, c.share(share, sent, parts[2]))
			adds[fake.Child(sent, "projectMap")[parts[2]] != nil] = true
		case path == "shareSettings.projects":
			refusals = append(refusals, c.shareWithAll(share, fake.Object{"projects": sent["projects"]}))
		case slices.Contains([]string{"reservationSharingPolicy", "enableEmergentMaintenance", "deleteAtTime"}, parts[0]):
			copyKeys(reservation, c.Body, parts[0])
		default:
			return invalid("paths", path, "The field cannot be updated.")
		}
	}
	// GoogleCloudPlatform/k8s-config-connector#7680
	if len(adds) > 1 {
		return invalid("paths", paths, "A request either adds projects or removes them.")
	}
	return cmp.Or(refusals...)
}

// shareWithAll replaces the projects with those sent, in projectMap or in beta's list.
func (c *call) shareWithAll(share, sent fake.Object) *fake.Response {
	delete(share, "projectMap")
	delete(share, "projects")
	for _, project := range fake.Items(sent, "projects") {
		fake.Ensure(sent, "projectMap")[fmt.Sprint(project)] = fake.Object{}
	}
	var refusals []*fake.Response
	for project := range fake.Child(sent, "projectMap") {
		refusals = append(refusals, c.share(share, sent, project))
	}
	return cmp.Or(refusals...)
}

// share adds a project if the settings sent hold it, and else removes it.
func (c *call) share(share, sent fake.Object, project string) *fake.Response {
	entries := fake.Ensure(share, "projectMap")
	switch {
	case share["shareType"] != "SPECIFIC_PROJECTS":
		return invalid("resource.shareSettings", project, "Projects go with the share type SPECIFIC_PROJECTS.")
	case fake.Child(sent, "projectMap")[project] != nil:
		if c.NumberProjects {
			project = ProjectNumber(project)
		}
		entries[project] = fake.Object{"projectId": project}
	case entries[project] == nil:
		return invalid("paths", project, "The reservation is not shared under that project number.")
	default:
		delete(entries, project)
	}
	if len(entries) == 0 {
		delete(share, "projectMap")
	}
	return nil
}
