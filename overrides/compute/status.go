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

// ChooseStart picks the way to get an instance running: none, resume, or start, with the keys of
// the disks that need them. An instance that was not running is started only for desired_status.
func ChooseStart(ctx context.Context, run *lifecycle.Run) error {
	req := run.Request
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
	switch current["status"] {
	case "RUNNING":
		run.Request = nil
	case "SUSPENDED":
		method = "/resume"
	default:
		locked, err := lockedDisks(run.Scope())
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

// KeepScratchData answers the API's question of whether a stop or a suspension discards local SSDs.
func KeepScratchData(_ context.Context, run *lifecycle.Run) error {
	if !mapping.IsEmpty(run.Prior["scratch_disk"]) {
		run.Request.AddQuery("discardLocalSsd", "false")
	}
	return nil
}

// SuspendAgain suspends an instance that is meant to be suspended and was restarted for an update.
func SuspendAgain(ctx context.Context, run *lifecycle.Run) error {
	if run.Config["desired_status"] != "SUSPENDED" || run.Prior["current_status"] != "SUSPENDED" {
		return nil
	}
	current, err := run.Fetch(ctx)
	if err != nil || current["status"] != "RUNNING" {
		return err
	}
	url, err := run.URL(run.Scope(), run.Resource.Read.Path+"/suspend")
	if err != nil {
		return err
	}
	run.Request = run.NewRequest(http.MethodPost, url, nil)
	if err := KeepScratchData(ctx, run); err != nil {
		return err
	}
	return run.Write(ctx, run.Request)
}
