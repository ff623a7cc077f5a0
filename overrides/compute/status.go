package compute

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// resting has the statuses of an instance that someone has stopped or suspended.
var resting = []string{"PENDING_STOP", "STOPPING", "STOPPED", "TERMINATED", "SUSPENDING", "SUSPENDED"}

// StatusIfDesired reads desired_status only once it has been written, as HashiCorp's provider does.
func StatusIfDesired(s *mapping.Scope, status any) (any, error) {
	if mapping.IsEmpty(s.Attrs["desired_status"]) {
		return nil, nil
	}
	return status, nil
}

// ImportStatus has an import read desired_status, since its configuration may have one.
func ImportStatus(_ context.Context, run *lifecycle.Run) error {
	run.Attrs["desired_status"] = "RUNNING" // the read puts the real one here
	return nil
}

// ChooseStart picks the way to get an instance running: none, resume, or start, with the keys of
// the disks that need them. An instance that was not running is started only for desired_status.
func ChooseStart(ctx context.Context, run *lifecycle.Run) error {
	req, s := run.Request, run.Scope()
	if slices.Contains(resting, mapping.Text(run.Prior["current_status"])) && mapping.IsEmpty(run.Config["desired_status"]) {
		run.Request = nil
		return nil
	}
	current, err := run.Fetch(ctx)
	if err != nil {
		return err
	}
	run.Request = req
	method := "/start"
	switch status := current["status"]; {
	case status == "RUNNING", status == "SUSPENDED" && s.Attrs["desired_status"] == status:
		run.Request = nil
	case status == "SUSPENDED":
		method = "/resume"
	default:
		locked, err := lockedDisks(s)
		if err != nil {
			return err
		}
		if locked != nil {
			method, req.Body = "/startWithEncryptionKey", mapping.Object{"disks": locked}
		}
	}
	req.URL = strings.Replace(req.URL, "/start?", method+"?", 1)
	return nil
}

// lockedDisks lists the disks that have a key of the user's own, each with its key.
func lockedDisks(s *mapping.Scope) (locked []any, err error) {
	planned, err := s.Body(mapping.Fields{s.Fields.Named("boot_disk"), s.Fields.Named("attached_disk")}, mapping.ForCall)
	for _, disk := range objects(planned["disks"]) {
		if key := mapping.AsObject(disk["diskEncryptionKey"]); key["rawKey"] != nil || key["rsaEncryptedKey"] != nil {
			locked = append(locked, mapping.Object{"source": disk["source"], "diskEncryptionKey": key})
		}
	}
	return locked, err
}

// Halt completes a stop or a suspension, which must say whether to discard local SSDs. It drops the
// request if the instance has that status already.
func Halt(ctx context.Context, run *lifecycle.Run) error {
	goal := "TERMINATED"
	if path, _, _ := strings.Cut(run.Request.URL, "?"); strings.HasSuffix(path, "/suspend") {
		goal = "SUSPENDED"
	}
	if !mapping.IsEmpty(run.Prior["scratch_disk"]) {
		run.Request.AddQuery("discardLocalSsd", "false")
	}
	return unlessDone(ctx, run, func(current mapping.Object) bool { return current["status"] == goal })
}

// SuspendAgain suspends an instance that is meant to be suspended and was restarted for an update.
func SuspendAgain(ctx context.Context, run *lifecycle.Run) error {
	if run.Config["desired_status"] != "SUSPENDED" || run.Prior["current_status"] != "SUSPENDED" {
		return nil
	}
	url, err := run.URL(run.Scope(), run.Resource.Read.Path+"/suspend")
	if err != nil {
		return err
	}
	run.Request = run.NewRequest(http.MethodPost, url, nil)
	if err := Halt(ctx, run); err != nil || run.Request == nil {
		return err
	}
	return run.Write(ctx, run.Request)
}
