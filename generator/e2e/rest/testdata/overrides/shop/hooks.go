package shop

import (
	"context"
	"fmt"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

// KeepReply stores what only the whole response shows.
func KeepReply(_ context.Context, run *lifecycle.Run) error {
	run.Attrs["seen"] = fmt.Sprintf("%d %s %s", run.Reply.Status, run.Reply.Header.Get("ETag"), run.Reply.Body)
	return nil
}

// SendIfMatch sets a header from the mask, and then adds to the mask.
func SendIfMatch(_ context.Context, run *lifecycle.Run) error {
	run.Request.Header.Set("If-Match", fmt.Sprint(run.Request.Mask()))
	run.Request.AddMask("size", "touched")
	return nil
}
