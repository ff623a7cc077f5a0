package compute

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/compute"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const (
	downstream = "terraform-provider-google"
	zone       = "projects/demo/zones/us-central1-a"
	region     = "projects/demo/regions/us-central1"
	link       = "https://www.googleapis.com/compute/v1/"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// world is a workspace with the shipped provider, and the fake that it talks to.
type world struct {
	*rig.Terraform
	t      *testing.T
	server *fake.Server
	api    *compute.API
}

func newWorld(t *testing.T, env ...string) *world {
	t.Parallel()
	server, tf := rig.Google(t, rig.Repo(), "google", "compute", "v1")
	tf.Env = append(tf.Env, env...)
	api := compute.New()
	server.Mount(compute.Name, api)
	return &world{tf, t, server, api}
}

// instance writes a resource, and adds whichever required parts the body lacks.
func instance(name, body string) string {
	for _, part := range []string{`machine_type = "e2-small"`, `boot_disk { source = "boot-1" }`, `network_interface { network = "default" }`} {
		if !strings.Contains(body, strings.Fields(part)[0]) {
			body += "\n" + part
		}
	}
	return fmt.Sprintf("resource \"google_compute_instance\" %q {\nname = %[1]q\n%s\n}\n", name, body)
}

func vm(name string) string { return "google_compute_instance." + name }

var brace = regexp.MustCompile(`[{}]`)

// Config takes HCL in which a semicolon ends a line, and a block may nest on one.
func (w *world) Config(parts ...string) *world {
	w.t.Helper()
	text := strings.ReplaceAll(strings.Join(parts, "\n"), ";", "\n")
	w.Terraform.Config(strings.NewReplacer("{\n\n}", "{}").Replace(brace.ReplaceAllStringFunc(text, func(b string) string {
		return map[string]string{"{": "{\n", "}": "\n}"}[b]
	})))
	return w
}

// at are values by dotted path, as text. An absent one is "".
type at map[string]string

func key(collection, name string) string { return "compute/" + zone + "/" + collection + "/" + name }

// edit changes an instance behind Terraform's back.
func (w *world) edit(name string, change func(vm fake.Object)) {
	w.server.Edit(func(store fake.Store) { change(store[key("instances", name)]) })
}

// writes returns the writes since the last call, by the name of their object. Each is its method,
// query and body, without what differs from run to run. A create or a PUT is only its verb.
func (w *world) writes() map[string][]string {
	all := map[string][]string{}
	for _, req := range w.server.Writes() {
		parts := strings.Split(strings.TrimPrefix(req.Path, "v1/"+zone+"/"), "/")
		if !req.Query.Has("requestId") {
			w.t.Errorf("%s %s has no requestId", req.Method, req.Path)
		}
		switch {
		case len(parts) == 1:
			name := mapping.Text(req.Body["name"])
			all[name] = append(all[name], "create")
		case len(parts) == 2 && req.Method != "PATCH":
			all[parts[1]] = append(all[parts[1]], req.Method)
		default:
			all[parts[1]] = append(all[parts[1]], describe(append(parts, req.Method)[2], req))
		}
	}
	return all
}

func describe(method string, req *fake.Request) string {
	req.Query.Del("alt")
	req.Query.Del("requestId")
	if query, _ := url.QueryUnescape(req.Query.Encode()); query != "" {
		method += "?" + query
	}
	delete(req.Body, "fingerprint")
	delete(req.Body, "labelFingerprint")
	if body, _ := json.Marshal(req.Body); len(req.Body) > 0 {
		method += " " + strings.ReplaceAll(string(body), `"`, "")
	}
	return method
}

func (w *world) wantWrites(want map[string][]string) {
	w.t.Helper()
	rig.Equal(w.t, "writes", want, w.writes())
}

// wantActions checks what a plan does to some instances.
func (w *world) wantActions(want map[string]string, args ...string) {
	w.t.Helper()
	plan, got := w.Plan(args...), map[string]string{}
	for name := range want {
		got[name] = plan.Action(vm(name))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		w.t.Fatalf("the plan (-want +got):\n%s\n%s", diff, plan.Text)
	}
}

// step is one configuration of one resource, and what applying it must do.
type step struct {
	config string
	action string
	// writes are all the requests of an update, in order.
	writes []string
	// server and state are values that must hold afterwards.
	server, state at
}

func create(config string) step  { return step{config: config, action: "create"} }
func same(config string) step    { return step{config: config, action: "no-op"} }
func replace(config string) step { return step{config: config, action: "replace"} }

func update(config string, writes ...string) step {
	return step{config: config, action: "update", writes: writes}
}

func (s step) onServer(want at) step { s.server = want; return s }
func (s step) inState(want at) step  { s.state = want; return s }

// kind is a resource type.
type kind struct {
	name, collection string
	write            func(name, body string) string
}

var instances = kind{"google_compute_instance", "instances", instance}

// play takes many resources through their steps together, since starting Terraform is what costs.
// Each apply must leave an empty plan. It returns the last configuration.
func (w *world) play(of kind, stories map[string][]step) (config []string) {
	w.t.Helper()
	for i := 0; ; i++ {
		now, wantWrites, more := map[string]step{}, map[string][]string{}, false
		config = nil
		for name, steps := range stories {
			if now[name] = same(steps[len(steps)-1].config); i < len(steps) {
				now[name], more = steps[i], true
			}
			config = append(config, of.write(name, now[name].config))
		}
		if !more {
			return config
		}
		plan := w.Config(config...).Plan()
		for name, s := range now {
			if got := plan.Action(of.name + "." + name); got != s.action {
				w.t.Errorf("step %d of %s should be %s, but is %s", i, name, s.action, got)
			}
			if writes := map[string][]string{"create": {"create"}, "replace": {"DELETE", "create"}, "update": s.writes}[s.action]; writes != nil && i > 0 {
				wantWrites[name] = writes
			}
		}
		if w.t.Failed() {
			w.t.Fatal(plan.Text)
		}
		w.Run("apply", terraform.PlanFile)
		if i == 0 {
			w.writes()
		}
		w.wantWrites(wantWrites)
		state := w.State()
		for name, s := range now {
			rig.Has(w.t, fmt.Sprintf("step %d of %s, on the server", i, name), w.server.Get(key(of.collection, name)), s.server)
			rig.Has(w.t, fmt.Sprintf("step %d of %s, in state", i, name), state[of.name+"."+name].Attributes, s.state)
		}
		w.WantEmpty()
	}
}

// reimport forgets the state, and imports objects into a configuration. It returns the plan.
func (w *world) reimport(of kind, config []string, names ...string) *terraform.Plan {
	w.t.Helper()
	w.Forget()
	for _, name := range names {
		config = append(config, fmt.Sprintf(`import { to = %s.%s; id = "%s/%s/%[2]s" }`, of.name, name, zone, of.collection))
	}
	return w.Config(config...).Plan()
}
