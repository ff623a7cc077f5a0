package compute

import (
	"hash/crc32"
	"regexp"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

var (
	givenPath = regexp.MustCompile(`^projects/[^/]+(?:/global|/(?:zones|regions)/([^/]+))?(?:/(\w+)/(family/)?([^/]+))?$`)
	// A public project's images are dated. Any other name in it is a family.
	datedImage = regexp.MustCompile(`-v\d{8}$|(-\d+){4}$`)
	codeNames  = map[string]string{"debian-11": "-bullseye", "debian-12": "-bookworm", "debian-13": "-trixie"}
)

// ProjectNumber returns the number that the fake gives a project id. A number is returned as it is.
func ProjectNumber(project string) string {
	if _, err := strconv.ParseUint(project, 10, 64); err == nil {
		return project
	}
	return strconv.FormatUint(1e11+uint64(crc32.ChecksumIEEE([]byte(project))), 10)
}

func defaultServiceAccount(project string) string {
	return ProjectNumber(project) + "-compute@developer.gserviceaccount.com"
}

// lookup returns a stored object, or one of those that exist without being created, or nil.
func lookup(store fake.Store, path string) fake.Object {
	if object := store[key(path)]; object != nil {
		return object
	}
	if strings.HasSuffix(path, "/reservationBlocks") && store[key(strings.TrimSuffix(path, "/reservationBlocks"))] != nil {
		return fake.Object{"kind": "compute#reservationBlock"}
	}
	parts := givenPath.FindStringSubmatch(path)
	if parts == nil {
		return nil
	}
	project, location, collection, isFamily, name := projectOf(path), parts[1], parts[2], parts[3] != "", parts[4]
	base := linkBase + "projects/" + project
	object := fake.Object{"name": fake.LastSegment(path), "selfLink": linkBase + path}
	switch collection {
	case "":
		if location == "" {
			object["defaultServiceAccount"] = defaultServiceAccount(project)
		} else {
			fake.Fill(object, fake.Object{"status": "UP", "region": base + "/regions/" + regionOf(location)})
		}
	case "networks", "machineTypes", "diskTypes", "acceleratorTypes", "resourcePolicies", "snapshots":
	case "subnetworks":
		object["network"] = base + "/global/networks/default"
	case "images":
		if isFamily {
			image := name + codeNames[name] + "-v20240415"
			object = fake.Object{"name": image, "family": name, "selfLink": base + "/global/images/" + image}
		} else if strings.HasSuffix(project, "-cloud") && !datedImage.MatchString(name) {
			return nil
		}
	case "disks":
		fake.Fill(object, fake.Object{
			"kind": "compute#disk", "status": "READY", "sizeGb": "10", "labelFingerprint": fingerprint(nil),
			"zone": base + "/zones/" + location, "type": base + "/zones/" + location + "/diskTypes/pd-standard",
		})

	default:
		return nil
	}
	return object
}
