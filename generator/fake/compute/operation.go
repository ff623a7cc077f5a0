package compute

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"strconv"

	"github.com/tfloom/tfloom/generator/fake"
)

var uuid = regexp.MustCompile(`^(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)

func (a *API) newID() string {
	a.serial++
	return strconv.Itoa(6340056555937070000 + a.serial)
}

// begin answers an accepted write with a running operation. The stored one is already finished.
func (c *call) begin(store fake.Store, kind string) *fake.Response {
	id := c.newID()
	path := fmt.Sprintf("%s/operations/operation-%d", pathOf(c.zoneLink()), c.serial)
	operation := fake.Object{
		"kind": "compute#operation", "id": id, "name": fake.LastSegment(path), "operationType": kind, "selfLink": linkBase + path,
		"zone": c.zoneLink(), "targetLink": linkBase + c.path, "insertTime": timestamp, "startTime": timestamp,
		"status": "DONE", "progress": 100, "endTime": timestamp,
	}
	if c.FailWith != "" {
		maps.Copy(operation, fake.Object{
			"httpErrorStatusCode": http.StatusServiceUnavailable, "httpErrorMessage": "SERVICE UNAVAILABLE",
			"error": fake.Object{"errors": []any{fake.Object{"code": "ZONE_RESOURCE_POOL_EXHAUSTED", "message": c.FailWith}}},
		})
	}
	if c.pending == nil {
		c.pending, c.accepted = map[string]int{}, map[string]string{}
	}
	if requestID := c.Query.Get("requestId"); requestID != "" {
		c.accepted[requestID], operation["clientOperationId"] = path, requestID
	}
	store[key(path)], c.pending[path] = operation, c.Polls
	return fake.OK(unfinished(operation))
}

func (a *API) poll(store fake.Store, path string) *fake.Response {
	operation := store[key(path)]
	switch {
	case operation == nil:
		return notFound(path)
	case a.pending[path] > 0:
		a.pending[path]--
		return fake.OK(unfinished(operation))
	}
	return fake.OK(fake.Clone(operation))
}

func unfinished(operation fake.Object) fake.Object {
	running := fake.Clone(operation)
	running["status"], running["progress"] = "RUNNING", 0
	for _, name := range []string{"endTime", "error", "httpErrorStatusCode", "httpErrorMessage"} {
		delete(running, name)
	}
	return running
}
