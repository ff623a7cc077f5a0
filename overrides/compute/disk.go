package compute

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// TypeDisks gives each disk that has no type the API's default, by which attached_disk selects.
func TypeDisks(_ *mapping.Scope, instance mapping.Object) (mapping.Object, error) {
	for _, disk := range objects(instance["disks"]) {
		if disk["type"] == nil {
			disk["type"] = "PERSISTENT"
		}
	}
	return instance, nil
}

// ReadBootDisk restores the boot disk's initializeParams, which an instance does not return, from
// the disk itself. What the disk does not say, or all if it cannot be read, stays as in state.
func ReadBootDisk(ctx context.Context, run *lifecycle.Run) error {
	for _, attached := range objects(run.Response["disks"]) {
		if attached["boot"] != true {
			continue
		}
		s := run.Scope()
		known, err := s.Body(mapping.Fields{s.Fields.Named("boot_disk")}, mapping.ForCall)
		if err != nil {
			return err
		}
		params := mapping.Object{}
		mapping.Merge(params, mapping.AsObject(mapping.Dig(known, "disks.initializeParams")))
		mapping.Merge(params, mapping.AsObject(attached["initializeParams"]))
		attached["initializeParams"] = params

		disk, err := find(ctx, run, pathOf(attached["source"]))
		if err != nil {
			return fmt.Errorf("reading the boot disk: %w", err)
		}
		if disk != nil {
			disk["diskSizeGb"], disk["diskType"], params["labels"] = disk["sizeGb"], disk["type"], nil
		}
		for key, value := range disk {
			if value != nil {
				params[key] = value
			}
		}
	}
	return nil
}

// AddressBootDisk sends a request to the disk that the instance starts from. A change of labels
// gets that disk's fingerprint, and a resize is dropped if the disk has grown that far already.
func AddressBootDisk(ctx context.Context, run *lifecycle.Run) (err error) {
	req, s := run.Request, run.Scope()
	path := s.LinkPath("projects/{{project}}/zones/{{zone}}/disks", mapping.Text(s.Get("boot_disk.source")))
	method := req.URL[strings.LastIndexByte(req.URL, '/'):]
	if req.URL, err = address(run, path); err != nil {
		return err
	}
	disk, err := run.Get(ctx, req.URL)
	if err != nil {
		return err
	}
	req.URL += method
	if body := mapping.AsObject(req.Body); body["labels"] != nil {
		body["labelFingerprint"] = disk["labelFingerprint"]
	} else if sizeOf(disk) >= sizeOf(body) {
		run.Request = nil
	}
	return nil
}

func sizeOf(disk mapping.Object) int {
	size, _ := strconv.Atoi(mapping.Text(disk["sizeGb"])) // 0 if it is not given
	return size
}

// DetachDisk drops the request if the disk has gone since the plan, as it has once its own resource
// is destroyed. Another disk may have its device name by now.
func DetachDisk(ctx context.Context, run *lifecycle.Run) error {
	device := queryOf(run, "deviceName")
	var source any
	for _, disk := range objects(run.Prior["attached_disk"]) {
		if disk["device_name"] == device {
			source = disk["source"]
		}
	}
	return unlessDone(ctx, run, func(current mapping.Object) bool {
		return !slices.ContainsFunc(objects(current["disks"]), func(disk mapping.Object) bool {
			return disk["deviceName"] == device && (pathOf(source) == "" || samePlace(disk["source"], source))
		})
	})
}

// useBootInterface puts a disk on the bus that is written for the boot disk, as HashiCorp's provider
// does. An attached_disk has no field for it.
func useBootInterface(config, disk mapping.Object) {
	if bus := mapping.Text(mapping.Dig(config, "boot_disk.interface")); bus != "" {
		disk["interface"] = bus
	}
}

// AttachDisk completes the request, and drops it if the disk has been attached in the same way since the plan.
func AttachDisk(ctx context.Context, run *lifecycle.Run) error {
	want := mapping.AsObject(run.Request.Body)
	useBootInterface(run.Config, want)
	return unlessDone(ctx, run, func(current mapping.Object) bool {
		return slices.ContainsFunc(objects(current["disks"]), func(disk mapping.Object) bool {
			sameDevice := want["deviceName"] == nil || disk["deviceName"] == want["deviceName"]
			return samePlace(disk["source"], want["source"]) && disk["mode"] == want["mode"] && sameDevice
		})
	})
}

// queryOf returns a query parameter of the request about to be sent.
func queryOf(run *lifecycle.Run, name string) string {
	_, query, _ := strings.Cut(run.Request.URL, "?")
	values, _ := url.ParseQuery(query) // the runtime has escaped it
	return values.Get(name)
}

// samePlace compares two links. One may name its project by number, which says nothing of an id.
func samePlace(a, b any) bool {
	project, other := projectOf(a), projectOf(b)
	sameProject := project == other || mapping.IsNumber(project) != mapping.IsNumber(other)
	return sameProject && strings.TrimPrefix(pathOf(a), "projects/"+project) == strings.TrimPrefix(pathOf(b), "projects/"+other)
}

// pathOf returns a link from "projects/" on, or "" if it is not one.
func pathOf(link any) string {
	if _, rest, found := strings.Cut(mapping.Text(link), "projects/"); found {
		return "projects/" + rest
	}
	return ""
}

// address puts a path under the provider's endpoint: the host in a link is never called.
func address(run *lifecycle.Run, path string) (string, error) {
	return run.URL(run.Scope().With(mapping.Object{"path": path}), "{{path}}")
}

// find reads another object. It returns nil if the API refuses, as for one that is absent or that the
// caller may not see.
func find(ctx context.Context, run *lifecycle.Run, path string) (mapping.Object, error) {
	if path == "" {
		return nil, nil
	}
	target, err := address(run, path)
	if err != nil {
		return nil, err
	}
	object, err := run.Get(ctx, target)
	if rest.IsRefusal(err) {
		return nil, nil
	} else if err == nil && object["name"] == nil {
		return nil, fmt.Errorf("the response cannot be %s: it has no name", path)
	}
	return object, err
}
