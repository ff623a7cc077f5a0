package against

import (
	"context"
	"fmt"
	"slices"

	"github.com/tfloom/tfloom/generator/verify/plugin"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// trial takes both providers through one case.
type trial struct {
	*Case
	worker       *worker
	ours, theirs *side

	// made has the items of the latest configuration.
	made []*item

	// step is being taken, and check names the part of it.
	step  Step
	check string
	// edits is true if the step starts from the one before, and imports if its objects are imported.
	edits, imports bool
	// importID is set while they are.
	importID string
	// diverged is true once the step has shown a difference.
	diverged bool

	// item is being worked on, and is of this kind.
	item *item
	kind *kind
}

func (w *worker) run(ctx context.Context, c *Case) {
	t := &trial{Case: c, worker: w}
	alive := false
	for i, step := range c.Steps {
		items, err := parse(step.HCL)
		t.step, t.check, t.imports = step, step.Check, i == 0 && c.ImportID != nil
		if err != nil {
			t.leaveOut(err.Error())
			return
		}
		// After a difference the two servers may hold different objects, and every later step would show it.
		if alive {
			t.edits, t.diverged = true, false
			alive = t.takeStep(ctx, items) && !t.diverged
			t.step.Check = "create"
		}
		if w.ours.Ended() || w.theirs.Ended() {
			return
		}
		if !alive {
			t.ours, t.theirs = w.newSide("ours", w.ours), w.newSide("theirs", w.theirs)
			t.edits, t.made = false, nil
			alive = t.takeStep(ctx, items)
		}
	}
	if alive {
		t.check, t.edits = "destroy", false
		t.destroyAll(ctx, t.made)
	}
}

// takeStep brings both sides to a configuration, and reports whether the case can go on from there.
func (t *trial) takeStep(ctx context.Context, items []*item) bool {
	dropped := slices.DeleteFunc(t.made, func(old *item) bool {
		return slices.ContainsFunc(items, func(it *item) bool { return it.address == old.address })
	})
	t.made = items
	if !t.destroyAll(ctx, dropped) {
		return false
	}
	for _, it := range items {
		if !t.take(ctx, it) {
			return false
		}
	}
	return true
}

func (t *trial) sides() []*side { return []*side{t.ours, t.theirs} }

func (t *trial) other(s *side) *side {
	if s == t.ours {
		return t.theirs
	}
	return t.ours
}

func (t *trial) turnTo(it *item) {
	t.item, t.kind = it, t.worker.kindOf(it.Type)
}

// record runs a function against a side's server, and returns the requests that it caused.
func (t *trial) record(s *side, run func()) []*request {
	now := turn{server: s.server, product: t.kind.product()}
	if s == t.theirs {
		now.standIn = t.standIn
	}
	return t.worker.front.record(now, run)
}

// both runs a stage on each side, and reports whether it succeeded on both. A failure on one side is
// a difference. A failure on both leaves the stage uncompared.
func (t *trial) both(stage func(*side) error) bool {
	for _, s := range t.sides() {
		s.requests = t.record(s, func() { s.err = stage(s) })
	}
	t.compareErrors()
	return t.ours.err == nil && t.theirs.err == nil
}

// take brings one item to its configuration, and reports whether the case can go on.
func (t *trial) take(ctx context.Context, it *item) bool {
	t.check = t.step.Check
	if it.value != nil {
		return t.evaluateValue(it)
	}
	if t.turnTo(it); !t.evaluateObject() {
		return false
	}
	if it.Data {
		return t.readData(ctx)
	}
	planned := t.both(func(s *side) error {
		if err := s.provider.Validate(ctx, it.Type, s.config); err != nil {
			return err
		}
		return s.planItem(ctx, it)
	})
	t.count()
	if !planned {
		return false
	}
	t.compareHanded(ctx, "this step")
	if t.updatesInVain(ctx) || !t.comparePlans("the plan") {
		return false
	}
	if t.ours.plan.Action == plugin.Nothing {
		return t.theirs.plan.Action == plugin.Nothing
	}
	if !t.apply(ctx) {
		return false
	}
	t.Created = t.Created || t.isSubject()
	// A field's last steps leave state that its first step, or the minimal case, has handed over.
	repeats := t.Field != nil && (t.check == "removal" || t.check == "addition")
	if t.isSubject() && !repeats {
		t.handOver(ctx)
	}
	if t.imports && it.Name == t.Resource.Type {
		t.importObject(ctx)
	}
	return true
}

func (t *trial) evaluateValue(it *item) bool {
	for _, s := range t.sides() {
		v, diags := it.value.Value(s.values.scope())
		if diags.HasErrors() {
			t.leaveOut(diags[0].Detail)
			return false
		}
		s.values[it.address] = v
	}
	return true
}

// evaluateObject decodes the item for both. What only one schema allows is a difference of schemas.
func (t *trial) evaluateObject() bool {
	for _, s := range t.sides() {
		if s.provider.Of(t.item.Type) == nil {
			t.leaveOut(fmt.Sprintf("%s has no %s", s.name, t.item.Type))
			return false
		}
		var err error
		if s.config, err = s.evaluate(s.provider, t.item); err != nil {
			t.leaveOut(fmt.Sprintf("for %s: %v", s.name, err))
			return false
		}
	}
	return true
}

func (t *trial) readData(ctx context.Context) bool {
	read := t.both(func(s *side) error {
		o, err := s.provider.ReadData(ctx, t.item.Type, s.config.Value)
		s.store(t.item, o)
		return err
	})
	t.count()
	t.compareRequests(t.ours.requests, t.theirs.requests)
	if read {
		t.compareStates(t.ours.objects[t.item.address], t.theirs.objects[t.item.address])
	}
	return read
}

// apply applies both plans, refreshes, and plans again.
func (t *trial) apply(ctx context.Context) bool {
	it := t.item
	ok := t.both(func(s *side) error { return s.apply(ctx, it) })
	t.count()
	ours, theirs := t.ours.requests, t.theirs.requests
	if ok {
		ok = t.both(func(s *side) error { return s.refresh(ctx, it) })
		t.noteRefreshes()
		ours, theirs = append(ours, t.ours.requests...), append(theirs, t.theirs.requests...)
	}
	t.compareRequests(ours, theirs)
	if !ok {
		return false
	}
	t.compareStates(t.ours.objects[it.address], t.theirs.objects[it.address])
	if t.ours.objects[it.address] == nil || t.theirs.objects[it.address] == nil {
		t.leaveOut("a refresh does not find the object")
		return false
	}
	if !t.both(func(s *side) error { return s.planItem(ctx, it) }) {
		return false
	}
	t.comparePlans("the next plan")
	return true
}

// handOver gives each side's object to the other provider, which must plan what it does from its own.
func (t *trial) handOver(ctx context.Context) {
	for _, s := range t.sides() {
		var err error
		t.record(s, func() { err = s.handOver(ctx, t.other(s).provider, t.item) })
		if err != nil {
			t.differ(InError, t.blamed(err), handedTo(s)+" cannot be read", err.Error())
		} else if s.handed[t.item.address] == nil {
			t.differ(InState, nil, handedTo(s)+" is dropped", "a refresh does not find the object")
		}
	}
	t.compareHanded(ctx, "the same configuration")
}

func handedTo(owner *side) string {
	if owner.name == "ours" {
		return "our state, handed to their provider,"
	}
	return "their state, handed to our provider,"
}

// importObject imports each side's object under one id, and plans its configuration. If the other
// provider does not take the definition's fullest id, both are given the id in its state.
func (t *trial) importObject(ctx context.Context) {
	it := t.item
	t.check = "import"
	id := t.ImportID(mapping.AsObject(plain(t.ours.objects[it.address].Value)))
	t.record(t.theirs, func() {
		if _, err := t.theirs.provider.Import(ctx, it.Type, id); err != nil {
			id = mapping.Text(mapping.Dig(plain(t.theirs.objects[it.address].Value), "id"))
		}
	})
	t.importID = id
	defer func() { t.importID = "" }()
	imported := map[*side]*plugin.Object{}
	ok := t.both(func(s *side) (err error) {
		if imported[s], err = s.provider.Import(ctx, it.Type, t.withOwnNames(s, id)); err == nil {
			s.plan, err = s.provider.Plan(ctx, it.Type, imported[s], s.config)
		}
		return err
	})
	t.count()
	t.compareRequests(t.ours.requests, t.theirs.requests)
	if ok {
		t.compareStates(imported[t.ours], imported[t.theirs])
		t.comparePlans("the plan")
	}
}

// destroyAll destroys objects, the last one first.
func (t *trial) destroyAll(ctx context.Context, items []*item) bool {
	for _, it := range slices.Backward(items) {
		if it.value != nil || it.Data {
			continue
		}
		t.turnTo(it)
		ok := t.both(func(s *side) error {
			defer s.store(it, nil)
			return s.provider.Destroy(ctx, it.Type, s.objects[it.address])
		})
		t.count()
		t.compareRequests(t.ours.requests, t.theirs.requests)
		if !ok {
			return false
		}
	}
	return true
}

// isSubject reports whether the item is of the case's resource. The others only set the scene, and
// have cases of their own.
func (t *trial) isSubject() bool {
	return t.kind.resource != nil && t.kind.resource.Type == t.Resource.Type
}

func (t *trial) count() {
	if t.isSubject() {
		t.Checks++
	}
}

func (t *trial) leaveOut(reason string) {
	if t.Incomplete == "" {
		t.Incomplete = t.check + ": " + reason
	}
}
