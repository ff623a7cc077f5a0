package sweep

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Driver runs commands on one resource. It is Terraform, or a stand-in for it.
type Driver interface {
	// Run returns the command's warnings and errors as text, and an error if it failed.
	Run(ctx context.Context, command Command) (messages string, err error)
	// State returns the resource's attributes that are text, or nil if it is not in state.
	State() map[string]string
	// Save returns a function that puts state back as it is now.
	Save() (restore func())
}

// Command is refresh, import or destroy; apply, which does not refresh; or plan, which fails unless it is empty.
type Command struct {
	Name   string
	Config Object
	ID     string
}

// Actions lists what the sweep does under a fault. In the last two, someone else has the name.
var Actions = []string{"create", "read", "update", "rename", "import", "delete", "create over", "rename over"}

// Has reports whether the shape can do an action.
func (s Shape) Has(action string) bool {
	switch action {
	case "update":
		return s.Update != nil
	case "rename", "rename over":
		return s.Rename != nil
	case "create over":
		return s.occupy != nil
	}
	return true
}

// Run is one action on one shape, under one fault.
type Run struct {
	Shape   Shape
	Action  string
	Driver  Driver
	Network *Network

	// config is the configuration that the action and the applies after it have.
	config Object
	// theirs has what others hold on the server, which must never change.
	theirs map[string]Object
	// serial marks the object that was there before the action, which must never be replaced.
	serial any
	// before is state as it was before the action.
	before map[string]string
}

// Try does the action with a fault, checks the rules against what the server holds, and then heals the
// server and checks that Terraform recovers. It returns the action's requests, and the rule that broke.
func (r *Run) Try(ctx context.Context, injection *Injection) (requests []string, err error) {
	command, err := r.prepare(ctx)
	if err != nil {
		return nil, fmt.Errorf("before the fault: %w", err)
	}
	interruptible, interrupt := context.WithCancel(ctx)
	defer interrupt()
	r.Network.Inject(injection, interrupt)
	messages, failure := r.Driver.Run(interruptible, command)
	requests = r.Network.Inject(nil, nil)
	r.Network.API.Settle()

	if injection == nil && (failure != nil) != r.occupied() {
		return requests, fmt.Errorf("with no fault, the outcome is: %s", messages)
	}
	if err = r.check(messages, failure != nil); err == nil {
		err = r.recover(ctx, messages)
	}
	if err != nil {
		return requests, fmt.Errorf("%w\nthe provider said: %s", err, messages)
	}
	return requests, nil
}

func (r *Run) occupied() bool { return strings.HasSuffix(r.Action, " over") }

// prepare brings the server and state to where the action starts, and returns its command.
func (r *Run) prepare(ctx context.Context) (Command, error) {
	api := r.Network.API
	r.config = maps.Clone(r.Shape.Config)
	switch r.Action {
	case "create over":
		r.Shape.occupy(api, "a")
	case "rename over":
		r.Shape.occupy(api, "b")
	}
	if !r.Shape.permanent {
		r.theirs = copyOf(r.Shape.held(api))
	}
	if strings.HasPrefix(r.Action, "create") {
		return Command{Name: "apply", Config: r.config}, nil
	}

	forget := r.Driver.Save()
	if _, err := r.Driver.Run(ctx, Command{Name: "apply", Config: r.config}); err != nil {
		return Command{}, err
	}
	id, object := r.ours()
	r.serial, r.before, api.Made = object["serial"], r.Driver.State(), 0
	switch r.Action {
	case "read":
		return Command{Name: "refresh"}, nil
	case "delete":
		return Command{Name: "destroy"}, nil
	case "import":
		forget()
		r.before = nil
		return Command{Name: "import", ID: id, Config: r.config}, nil
	case "update":
		maps.Copy(r.config, r.Shape.Update)
	default:
		maps.Copy(r.config, r.Shape.Rename)
	}
	return Command{Name: "apply", Config: r.config}, nil
}

// ours returns the object that the provider has made, with its import id, or nil.
func (r *Run) ours() (string, Object) {
	for id, object := range r.Shape.held(r.Network.API) {
		if r.theirs[id] == nil {
			return id, object
		}
	}
	return "", nil
}

// checkServer checks the rules that hold at all times.
func (r *Run) checkServer() error {
	held, state := r.Shape.held(r.Network.API), r.Driver.State()
	for id, object := range r.theirs {
		if !reflect.DeepEqual(held[id], object) {
			return fmt.Errorf("someone else's object was changed or deleted: %s is now %v", id, held[id])
		}
		if state["id"] == id {
			return fmt.Errorf("someone else's object was adopted: %s", id)
		}
	}
	if len(held) > len(r.theirs)+1 {
		return fmt.Errorf("an object was made twice: the server has %v", slices.Sorted(maps.Keys(held)))
	}
	if _, object := r.ours(); object != nil && r.serial != nil && object["serial"] != r.serial {
		return errors.New("the object was replaced")
	}
	return nil
}

// checkApplied checks that the server holds the configuration, and that state has what only the create showed.
func (r *Run) checkApplied() error {
	_, object := r.ours()
	if object == nil {
		return errors.New("success was reported, but there is no object")
	}
	for name, want := range r.config {
		inAddress := name == "rack" || name == "plain"
		if !inAddress && !reflect.DeepEqual(object[name], want) {
			return fmt.Errorf("success was reported, but the server has %v for %s", object[name], name)
		}
	}
	return nil
}

// check checks the rules straight after the action.
func (r *Run) check(messages string, failed bool) error {
	if err := r.checkServer(); err != nil {
		return err
	}
	_, object := r.ours()
	state := r.Driver.State()
	unfinished := strings.Contains(messages, "still being created")
	switch {
	case strings.Contains(messages, "s3cr"):
		return errors.New("a secret was shown")
	case r.Network.API.Made > 1:
		return fmt.Errorf("an object was made twice: %d were made", r.Network.API.Made)
	case r.Action == "delete" && r.Shape.permanent:
	case object != nil && state == nil && r.before != nil:
		return errors.New("an object left state although it exists")
	case object != nil && state == nil && r.Action == "create" && !r.Shape.permanent && !strings.Contains(messages, "import it"):
		return errors.New("an object was orphaned: it is not in state, and no error says how to find it")
	case r.Action == "read" && !maps.Equal(state, r.before):
		return fmt.Errorf("a read changed state, although the object is the same: %v", state)
	case failed || unfinished || r.Action == "delete":
	case r.Action == "create" && strings.Contains(messages, "does not hold what was planned for size"):
		// An error would taint the object, so a create that has not had its whole effect warns.
	case r.occupied():
		return errors.New("success was reported, although the name is someone else's")
	case r.Action != "import" && object["key"] != nil && state["key"] != object["key"]:
		return errors.New("a secret that the server shows once was lost")
	default:
		return r.checkApplied()
	}
	return nil
}

// recover checks both ways on from the failure: a destroy at once, and the same apply again.
func (r *Run) recover(ctx context.Context, messages string) error {
	api, restore := r.Network.API, r.Driver.Save()
	if r.Driver.State() != nil {
		r.Network.API = api.Clone()
		if err := r.destroy(ctx); err != nil {
			return fmt.Errorf("state is not usable: a destroy after the fault: %w", err)
		}
		r.Network.API = api
		restore()
	}
	if r.Action == "delete" || r.Action == "create over" {
		return nil
	}
	if r.Action == "rename over" {
		r.config = r.Shape.Config
	}
	if err := r.converge(ctx, messages); err != nil {
		return fmt.Errorf("the next apply does not converge: %w", err)
	}
	return nil
}

func (r *Run) destroy(ctx context.Context) error {
	if _, err := r.Driver.Run(ctx, Command{Name: "destroy"}); err != nil {
		return err
	}
	r.Network.API.Settle()
	if id, _ := r.ours(); id != "" && !r.Shape.permanent {
		return fmt.Errorf("%s is still there", id)
	}
	return r.checkServer()
}

// converge does as a user would: imports the object if the error says so, and applies again.
func (r *Run) converge(ctx context.Context, messages string) error {
	commands := []Command{{Name: "refresh"}, {Name: "apply", Config: r.config}, {Name: "refresh"}, {Name: "plan", Config: r.config}}
	id, _ := r.ours()
	imports := id != "" && r.Driver.State() == nil && (r.Action == "import" || strings.Contains(messages, "import it"))
	if imports {
		commands = slices.Insert(commands, 0, Command{Name: "import", ID: id, Config: r.config})
	}
	for _, command := range commands {
		if _, err := r.Driver.Run(ctx, command); err != nil {
			return fmt.Errorf("%s: %w", command.Name, err)
		}
	}
	r.Network.API.Settle()
	if _, object := r.ours(); !imports && r.Action != "import" && object["key"] != nil && r.Driver.State()["key"] != object["key"] {
		return errors.New("a secret that the server shows once was lost")
	}
	return errors.Join(r.checkServer(), r.checkApplied())
}
