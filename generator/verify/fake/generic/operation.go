package generic

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/tfloom/tfloom/generator/verify/fake"
)

var (
	operationID = regexp.MustCompile(`operation-fake-\d+`)
	place       = regexp.MustCompile(`(?:projects|organizations|folders)/[^/]+(?:/(locations|zones|regions)/([^/:]+)|/global)?`)
)

// IsOwnPoll reports whether a request polls an operation at an address that the fake chose itself.
func (a *API) IsOwnPoll(req *fake.Request) bool {
	id := operationID.FindString(req.Path)
	return id != "" && strings.Contains(fake.AsText(a.operations[id]["name"]), "/")
}

// finish answers a write: with the object, or with an operation that is done when it is first polled.
func (x *exchange) finish(h hit, object fake.Object) *fake.Response {
	table := h.resource.Table
	op := table.Operation
	waits := op != nil && map[action]bool{create: op.Actions.Create, update: op.Actions.Update, remove: op.Actions.Delete}[h.action]
	if !waits || h.call != nil && h.call.Sync {
		return fake.OK(wrap(table.ResponseWrapper, object))
	}
	id := fmt.Sprint("operation-fake-", x.next())
	where := place.FindStringSubmatch(x.Path)
	running, name := fake.Object{}, id
	if where != nil {
		running["selfLink"] = x.Origin + "/" + where[0] + "/operations/" + id
		if kind := strings.TrimSuffix(where[1], "s"); kind != "" {
			running[kind] = where[2]
		}
	}
	if strings.HasPrefix(op.Path, "{{op_id}}") {
		if name = "operations/" + id; where != nil {
			name = where[0] + "/" + name
		}
	}
	fake.Set(running, op.ID, name)
	done := fake.Clone(running)
	done["response"] = object
	if len(op.Status.Done) > 0 && op.Status.Done[0] != "true" {
		fake.Set(running, op.Status.Path, "RUNNING")
		fake.Set(done, op.Status.Path, op.Status.Done[0])
	} else {
		fake.Set(done, op.Status.Path, true)
	}
	x.operations[id] = done
	return fake.OK(running)
}

func (x *exchange) pollOperation() *fake.Response {
	if done := x.operations[operationID.FindString(x.Path+"?"+x.Query.Encode())]; done != nil {
		return fake.OK(done)
	}
	return nil
}
