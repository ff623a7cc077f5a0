package generic

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

// operation is work that has been accepted. It is running when it is returned, and done when it is polled.
type operation struct {
	done fake.Object
	// path is the one address that it answers at. It is empty if no description says.
	path  string
	polls int
}

var (
	// operationID also matches the ids that are numbers, for the APIs that describe them so.
	operationID = regexp.MustCompile(`operation-fake-\d+|\b7770\d{5}\b`)
	place       = regexp.MustCompile(`(?:projects|organizations|folders)/[^/]+(?:/(locations|zones|regions)/([^/:]+)|/global)?`)
)

func (a *API) polled(req *fake.Request) *operation {
	return a.operations[operationID.FindString(req.Path+"?"+req.Query.Encode())]
}

// IsPoll reports whether a request asks for one of the fake's operations. The fake judges its address.
func (a *API) IsPoll(req *fake.Request) bool { return a.polled(req) != nil }

// finish answers a write with an operation or with the object. A description decides which, if it says.
func (x *exchange) finish(h hit, object fake.Object) *fake.Response {
	table := h.resource.Table
	wait := table.Operation
	waits := wait != nil && map[action]bool{create: wait.Actions.Create, update: wait.Actions.Update, remove: wait.Actions.Delete}[h.action]
	waits = waits && (h.call == nil || !h.call.Sync)
	id := x.newOperationID(wait)
	if x.method != nil && x.method.Response != nil {
		path, read := strings.TrimPrefix(x.Path, x.prefix), x.readMethod(h.resource)
		if described := x.Contract.Operation(x.method, read, path, id); described != nil {
			return x.describedOperation(described, id, waits, x.shapeAs(read, h.resource, object))
		}
		waits = waits && !x.Contract.AnswersAtOnce(x.method, read)
	}
	if waits {
		return x.claimedOperation(wait, id, object)
	}
	return fake.OK(wrap(x.wrapper(h.resource), object))
}

func (x *exchange) newOperationID(wait *lifecycle.Operation) string {
	if x.method != nil && wait != nil && contract.IsInteger(x.method.Response.At(wait.ID)) {
		const firstNumber = 777_000_000
		return strconv.Itoa(firstNumber + x.next())
	}
	return fmt.Sprint("operation-fake-", x.next())
}

// describedOperation takes the operation's shape, status and address from the description.
func (x *exchange) describedOperation(described *contract.Operation, id string, waits bool, object fake.Object) *fake.Response {
	op := &operation{done: described.Finished()}
	op.done["response"] = object
	x.operations[id] = op
	switch {
	case described.Getter != nil:
		op.path = described.Path
	case !waits:
		// An API with no address for its operations may well finish them at once.
		return fake.OK(op.done)
	}
	return fake.OK(described.Running())
}

// claimedOperation makes the operation that the definition expects.
func (x *exchange) claimedOperation(wait *lifecycle.Operation, id string, object fake.Object) *fake.Response {
	where := place.FindStringSubmatch(x.Path)
	running, name := fake.Object{}, id
	if where != nil {
		running["selfLink"] = x.Origin + "/" + where[0] + "/operations/" + id
		if kind := strings.TrimSuffix(where[1], "s"); kind != "" {
			running[kind] = where[2]
		}
	}
	if strings.HasPrefix(wait.Path, "{{op_id}}") {
		if name = "operations/" + id; where != nil {
			name = where[0] + "/" + name
		}
	}
	fake.Set(running, wait.ID, name)
	done := fake.Clone(running)
	done["response"] = object
	if len(wait.Status.Done) > 0 && wait.Status.Done[0] != "true" {
		fake.Set(running, wait.Status.Path, cmp.Or(x.underWay(wait.Status.Path), "RUNNING"))
		fake.Set(done, wait.Status.Path, wait.Status.Done[0])
	} else {
		fake.Set(done, wait.Status.Path, true)
	}
	x.operations[id] = &operation{done: done}
	return fake.OK(running)
}

// underWay returns the description's word for work that goes on, if it has one at a path of the answer.
func (x *exchange) underWay(path string) string {
	if x.method == nil {
		return ""
	}
	return contract.UnderWay(x.method.Response.At(path))
}

// pollOperation refuses a wait that could never end, so that it fails before its timeout.
func (x *exchange) pollOperation() *fake.Response {
	op := x.polled(x.Request)
	if op == nil {
		return nil
	}
	if op.path != "" && op.path != "/"+x.Contract.BasePath+strings.TrimPrefix(x.Path, x.prefix) {
		return x.Error(http.StatusBadRequest, "badRequest", "the API description has this operation at "+op.path)
	}
	const mostPolls = 5 // a client may lose an answer, or ask again in a later run
	if op.polls++; op.polls > mostPolls {
		return x.Error(http.StatusBadRequest, "badRequest", "the operation has ended, and the provider has not noticed")
	}
	return fake.OK(op.done)
}
