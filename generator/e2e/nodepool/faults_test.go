package nodepool_test

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/gke"
)

func TestBusyCluster(t *testing.T) {
	t.Parallel()
	w := newWorld(t).set(func(api *gke.API) { api.Polls = 2 })
	var accepted []*fake.Request
	refused := 0
	w.server.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
		logged := *req
		logged.Body = fake.Clone(req.Body)
		resp := next()
		switch resp.Status {
		case http.StatusOK:
			accepted = append(accepted, &logged)
		case http.StatusBadRequest:
			refused++
		}
		return resp
	})
	wantOnce := func(write string) {
		t.Helper()
		w.server.Edit(func(fake.Store) {
			rig.Equal(t, "accepted for a", []string{write}, writesTo("a", accepted))
			rig.Equal(t, "accepted for b", []string{write}, writesTo("b", accepted))
			rig.Equal(t, "some write was refused", true, refused > 0)
			accepted, refused = nil, 0
		})
	}
	both := func(body string) { w.Config(pool("a", body) + pool("b", body)) }

	w.set(func(api *gke.API) { api.StartUpgrade(gke.C1, 1) })
	both("node_count = 1")
	w.Apply()
	wantOnce("create")

	w.set(func(api *gke.API) { api.StartUpgrade(gke.C1, 3) })
	both("node_count = 2")
	w.Apply()
	wantOnce("setSize {'nodeCount':2}")

	both("node_count = 3")
	w.server.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
		if req.Method == http.MethodGet {
			return next()
		}
		return fake.Error(http.StatusBadRequest, "badRequest", "No such size.")
	})
	w.server.Requests()
	w.Fails("No such size.", "apply", "-auto-approve")
	rig.Equal(t, "attempts", []string{"setSize {'nodeCount':3}"}, writesTo("a", w.server.Writes()))
}

func TestCreateThatFailsLate(t *testing.T) {
	t.Parallel()
	w := newWorld(t).set(func(api *gke.API) { api.Stockout, api.Polls = true, 1 })
	w.Config(pool("p", "node_count = 3")).Fails("GCE_STOCKOUT", "apply", "-auto-approve")
	rig.Equal(t, "status", "tainted", w.State()[address("p")].Status)

	w.set(func(api *gke.API) { api.Stockout = false })
	w.server.Requests()
	w.Apply()
	rig.Equal(t, "writes", []string{"delete", "create"}, writesTo("p", w.server.Writes()))

	// A pool that is someone else's is not taken over.
	w.Config(pool("p", "node_count = 3")+pool("default-pool", "")).Fails("already exists", "apply", "-auto-approve")
	rig.Equal(t, "pools in state", 1, len(w.State()))
}

func TestTimeouts(t *testing.T) {
	t.Parallel()
	hold := func(api *gke.API) { api.Hold = true }
	for action, c := range map[string]struct {
		stall         func(*gke.API)
		command, want string
		state         values
	}{
		"create": {hold, "apply", "waiting for operation", values{"id": "'" + id("p") + "'"}},
		"update": {func(api *gke.API) { api.StartUpgrade(gke.C1, gke.UntilReleased) }, "apply", "incompatible operation operation-", values{"node_count": "2"}},
		"delete": {hold, "destroy", "waiting for operation", values{"node_count": "2"}},
	} {
		t.Run(action, func(t *testing.T) {
			t.Parallel()
			// On a loaded machine a short limit may pass before the first answer, so longer ones follow.
			var out string
			for _, limit := range []string{"1s", "5s", "30s"} {
				w, timeouts := newWorld(t), block("timeouts", action+` = "`+limit+`"`)
				if action != "create" {
					w.Config(pool("p", "node_count = 2;"+timeouts)).Apply()
				}
				out = w.set(c.stall).Config(pool("p", "node_count = 3;"+timeouts)).Fails("timeouts", c.command, "-auto-approve")
				if strings.Contains(strings.Join(strings.Fields(out), " "), c.want) {
					c.state.check(t, "state after the timeout", w.State()[address("p")].Attributes)
					return
				}
			}
			t.Errorf("the error should hold %q:\n%s", c.want, out)
		})
	}
}

func TestInterruptedCreate(t *testing.T) {
	t.Parallel()
	w := newWorld(t).set(func(api *gke.API) { api.Hold = true })
	w.Config(pool("p", "node_count = 3"))
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	isPoll := func(req *fake.Request) bool { return strings.Contains(req.Path, "/operations/") }
	remove := w.server.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
		if isPoll(req) {
			interrupt()
		}
		return next()
	})
	out, _ := w.Workspace.Apply(ctx) // it fails, having been interrupted
	remove()

	var running []string
	w.set(func(api *gke.API) { running = api.Running(); api.Release() })
	if len(running) != 1 {
		t.Fatalf("running operations: %v\n%s", running, out)
	}
	saved := w.State()[address("p")]
	rig.Equal(t, "status", "", saved.Status)
	values{"id": "'" + id("p") + "'", "operation": "'" + running[0] + "'"}.check(t, "state after the interrupt", saved.Attributes)

	w.server.Requests()
	w.Apply()
	log := w.server.Requests()
	rig.Equal(t, "the wait was resumed", true, slices.ContainsFunc(log, isPoll))
	rig.Equal(t, "writes", []string(nil), writesTo("p", log))
	values{"operation": "''", "node_config.machine_type": "'e2-medium'"}.check(t, "state after resuming", w.State()[address("p")].Attributes)
	w.WantEmpty()
}

// An update of several calls fails halfway: state has what was done, and the rest stays pending.
func TestUpdateThatFailsHalfway(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Config(pool("p", "node_count = 1;"+scaling(1, 5))).Apply()
	remove := w.server.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
		if strings.HasSuffix(req.Path, ":setSize") {
			w.api.FailNext = "Out of quota."
		}
		return next()
	})
	w.Config(pool("p", "node_count = 2;"+scaling(1, 5)+nodes(`tags = ["a"]`))).Fails("Out of quota.", "apply", "-auto-approve")
	remove()
	w.server.Requests()
	w.Apply("-refresh=false")
	rig.Equal(t, "writes", []string{"setSize {'nodeCount':2}"}, writesTo("p", w.server.Writes()))
}
