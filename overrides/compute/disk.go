package compute

import (
	"context"
	"fmt"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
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

// ReplaceToShrink plans a replacement for a smaller boot disk: the API only grows disks.
func ReplaceToShrink(change *lifecycle.Change) error {
	const size = "boot_disk.initialize_params.size"
	have, _ := mapping.Dig(change.Prior, size).(int64)
	if want, known := mapping.Dig(change.Planned, size).(int64); known && want < have {
		change.Replace = append(change.Replace, plan.Path{"boot_disk", 0, "initialize_params", 0, "size"})
	}
	return nil
}

// AddressBootDisk sends a request to the disk that the instance starts from. A change of labels
// also gets that disk's fingerprint.
func AddressBootDisk(ctx context.Context, run *lifecycle.Run) (err error) {
	req, s := run.Request, run.Scope()
	path := s.LinkPath("projects/{{project}}/zones/{{zone}}/disks", mapping.Text(s.Get("boot_disk.source")))
	method := req.URL[strings.LastIndexByte(req.URL, '/'):]
	if req.URL, err = address(run, path); err != nil {
		return err
	}
	if body := mapping.AsObject(req.Body); body["labels"] != nil {
		disk, err := run.Get(ctx, req.URL)
		if err != nil {
			return err
		}
		body["labelFingerprint"] = disk["labelFingerprint"]
	}
	req.URL += method
	return nil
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
	url, err := address(run, path)
	if err != nil || path == "" {
		return nil, err
	}
	object, err := run.Get(ctx, url)
	if rest.IsRefusal(err) {
		return nil, nil
	} else if err == nil && object["name"] == nil {
		return nil, fmt.Errorf("the response cannot be %s: it has no name", path)
	}
	return object, err
}
