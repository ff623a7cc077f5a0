package nodepool_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// step is one plan and apply of one pool. The first step of a story creates it.
type step struct {
	// config is the resource's body. Empty keeps the last one.
	config string
	// drift changes the server beforehand.
	drift func(store fake.Store, key string)

	// sent has the updates to expect. With none, and without replace, the plan must be empty.
	sent []string
	// replace expects a replacement, and force asks for one.
	replace, force bool
	// stateOnly expects an update that sends nothing.
	stateOnly bool

	planned, created, server, state values
}

// stories has the steps of several pools, by name.
type stories map[string][]step

func update(body string) []string { return []string{"update " + body} }

// expect gives the step's action and writes.
func (s step) expect(first bool) (string, []string) {
	switch {
	case first:
		return "create", append([]string{"create"}, s.sent...)
	case s.replace || s.force:
		return "replace", []string{"delete", "create"}
	case s.stateOnly || s.sent != nil:
		return "update", s.sent
	}
	return "no-op", nil
}

// tell takes all the pools through their steps side by side, since a run of Terraform costs far more
// than a resource in it. After each apply the plan must be empty.
func (w *world) tell(t *testing.T, all stories) {
	t.Helper()
	names, rounds := slices.Sorted(maps.Keys(all)), 0
	for _, steps := range all {
		rounds = max(rounds, len(steps))
	}
	bodies := map[string]string{}
	for round := range rounds {
		var config string
		var args []string
		steps := map[string]step{}
		for _, name := range names {
			if round < len(all[name]) {
				steps[name] = all[name][round]
			}
			s := steps[name]
			bodies[name] = cmp.Or(s.config, bodies[name])
			config += pool(name, bodies[name])
			if s.drift != nil {
				w.server.Edit(func(store fake.Store) { s.drift(store, key(name)) })
			}
			if s.force {
				args = append(args, "-replace="+address(name))
			}
		}
		plan := w.Config(config).Plan(args...)
		w.Apply(terraform.PlanFile)
		log, state := w.server.Writes(), w.State()
		for _, name := range names {
			s, what := steps[name], fmt.Sprintf("%s, step %d", name, round+1)
			action, writes := s.expect(round == 0)
			rig.Equal(t, what+": action", action, plan.Action(address(name)))
			rig.Equal(t, what+": writes", writes, writesTo(name, log))
			if s.planned != nil {
				s.planned.check(t, what+": plan", plan.Change(address(name)).After)
			}
			s.created.check(t, what+": create", createOf(name, log))
			s.server.check(t, what+": server", w.server.Get(key(name)))
			s.state.check(t, what+": state", state[address(name)].Attributes)
		}
		w.WantEmpty()
	}
}

func createOf(name string, log []*fake.Request) any {
	for _, req := range log {
		if poolOf(req) == name && req.Body["nodePool"] != nil {
			return req.Body["nodePool"]
		}
	}
	return nil
}

// reimport forgets the state and imports every pool. Nothing may be planned for any but the
// exceptions, whose state may change, and nothing may be sent.
func (w *world) reimport(t *testing.T, all stories, exceptions ...string) {
	t.Helper()
	w.Forget()
	var imports strings.Builder
	for name := range all {
		fmt.Fprintf(&imports, "import {\nto = %s\nid = %q\n}\n", address(name), id(name))
	}
	rig.Must(t, w.Write("imports.tf", imports.String()))
	plan := w.Plan()
	for name := range all {
		want := "no-op"
		if slices.Contains(exceptions, name) {
			want = "update"
		}
		if got := plan.Action(address(name)); got != want {
			change := plan.Change(address(name))
			t.Errorf("%s after an import: %s, want %s\n%s", name, got, want, gocmp.Diff(change.Before, change.After))
		}
	}
	w.Apply(terraform.PlanFile)
	rig.Equal(t, "writes of an import", 0, len(w.server.Writes()))
	w.WantEmpty()
}

// edit returns a drift that sets one member of the pool's config.
func edit(member string, change func(old any) any) func(fake.Store, string) {
	return func(store fake.Store, key string) {
		config := store[key]["config"].(fake.Object)
		config[member] = change(config[member])
	}
}

func merged(sets ...stories) stories {
	all := stories{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}
