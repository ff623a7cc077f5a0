package gke

import (
	"fmt"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

const (
	projectNumber = "123456789012"
	timestamp     = "2026-01-02T03:04:05.678901Z"
	stockout      = "Instance creation failed: GCE_STOCKOUT: the zone has too few machines to fulfil the request."
)

// UntilReleased is the length of an operation that only Release ends.
const UntilReleased = -1

type operation struct {
	name, kind string
	target     address
	// left counts the polls and refused writes that will still find it running.
	left    int
	done    bool
	failure string
	// effect runs at the end.
	effect func()
}

func (op *operation) finish() {
	if !op.done && op.effect != nil {
		op.effect()
	}
	op.done = true
}

// tick lets time pass, and reports whether the operation still runs.
func (op *operation) tick() bool {
	if op.left == 0 {
		op.finish()
	} else if op.left > 0 {
		op.left--
	}
	return !op.done
}

// Release finishes every running operation, and holds no more.
func (a *API) Release() {
	a.Hold = false
	for _, op := range a.operations {
		op.finish()
	}
}

// StartUpgrade begins an operation of GKE's own on the cluster with that key, and returns its name.
// It ends after it has blocked so many writes, or with UntilReleased on Release.
func (a *API) StartUpgrade(key string, writes int) string {
	at, _ := parse(strings.TrimPrefix(key, Name+"/"))
	return a.add(&operation{kind: "UPGRADE_MASTER", target: at, left: writes}).name
}

// Running returns the names of the operations that have not ended.
func (a *API) Running() (names []string) {
	for _, op := range a.operations {
		if !op.done {
			names = append(names, op.name)
		}
	}
	return names
}

func (a *API) add(op *operation) *operation {
	op.name = fmt.Sprintf("operation-%d", 1767322800001+int64(len(a.operations)))
	a.operations = append(a.operations, op)
	return op
}

func (c *call) start(op *operation) *fake.Response {
	op.target, op.left = c.address, c.Polls
	if c.Hold {
		op.left = UntilReleased
	}
	if c.add(op).left == 0 {
		op.finish()
	}
	return fake.OK(c.showOperation(op))
}

// change starts an update or a delete, which takes effect when it ends.
func (c *call) change(kind string, effect func()) *fake.Response {
	op := &operation{kind: kind, effect: effect}
	if c.FailNext != "" {
		op.effect, op.failure, c.FailNext = nil, c.FailNext, ""
	}
	return c.start(op)
}

// provision starts the operation of a create, whose objects are stored already.
func (c *call) provision(kind string) *fake.Response {
	if c.Stockout {
		return c.start(&operation{kind: kind, failure: stockout, effect: func() { c.settle("RUNNING_WITH_ERROR", stockout) }})
	}
	return c.start(&operation{kind: kind, effect: func() { c.settle("RUNNING", "") }})
}

// settle gives a status to the call's pool, or to its cluster and all the pools.
func (c *call) settle(status, message string) {
	pools := []*call{c}
	if c.pool == "" {
		pools = c.pools()
		if message == "" {
			fake.Merge(c.store[c.clusterKey()], fake.Object{"status": status})
		} else {
			fake.Merge(c.store[c.clusterKey()], fake.Object{"status": "ERROR", "statusMessage": message})
		}
	}
	for _, p := range pools {
		fake.Merge(c.store[p.poolKey()], fake.Object{"status": status})
		if message != "" {
			fake.Merge(c.store[p.poolKey()], fake.Object{
				"statusMessage": message,
				"conditions":    []any{fake.Object{"code": "GCE_STOCKOUT", "canonicalCode": "RESOURCE_EXHAUSTED", "message": message}},
			})
		}
	}
}

func (c *call) refuseIfBusy() *fake.Response {
	pool := c.pool
	if c.route == "clusters/*/nodePools" {
		pool = fake.Text(c.body, "nodePool.name")
	}
	for _, op := range c.operations {
		apart := c.ParallelPools && pool != "" && op.target.pool != "" && op.target.pool != pool
		if op.done || apart || op.target.clusterKey() != c.clusterKey() || !op.tick() {
			continue
		}
		resp := precondition("Cluster is running incompatible operation %s.", op.name)
		fake.Child(resp.Body, "error")["details"] = []any{fake.Object{
			"@type": "type.googleapis.com/google.rpc.ErrorInfo", "domain": "container.googleapis.com", "reason": "CLUSTER_ALREADY_HAS_OPERATION",
		}}
		return resp
	}
	return nil
}

func (c *call) getOperation() *fake.Response {
	for _, op := range c.operations {
		if op.name == c.operation && c.sees(op) {
			op.tick()
			return fake.OK(c.showOperation(op))
		}
	}
	return notFound("operation %q not found.", c.operation)
}

func (c *call) listOperations() *fake.Response {
	var shown []any
	for _, op := range c.operations {
		if c.sees(op) {
			shown = append(shown, c.showOperation(op))
		}
	}
	return listing("operations", shown)
}

func (c *call) sees(op *operation) bool {
	return (c.project == op.target.project || c.project == projectNumber) && (c.location == op.target.location || c.location == "-")
}

func (c *call) showOperation(op *operation) fake.Object {
	target := op.target
	target.project = projectNumber
	location := address{project: projectNumber, location: target.location}
	shown := fake.Object{
		"name": op.name, "operationType": op.kind, "status": "RUNNING", "startTime": timestamp, "zone": target.location,
		"selfLink": c.link(location.path() + "/operations/" + op.name), "targetLink": c.link(target.path()),
	}
	if op.done {
		shown["status"], shown["endTime"] = "DONE", timestamp
	}
	if op.done && op.failure != "" {
		const resourceExhausted = 8
		shown["error"], shown["statusMessage"] = fake.Object{"code": resourceExhausted, "message": op.failure}, op.failure
	}
	return shown
}
