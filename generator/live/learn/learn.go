// Package learn tries a resource on a real API, and says in its definition how the server behaves.
//
// It speaks JSON to the API itself, since the provider would only repeat the definition's mistakes. It finds
// the smallest object that the server takes (base.go), sees how that is read and how its absence shows
// (shape.go, gone.go), and which updates work (calls.go). Each field then gets objects of its own (field.go), in
// which it is set (set.go, unread.go), changed (change.go) and cleared (clear.go). What the server puts in unset
// fields is noted all along (sighting.go), and judged afterwards (defaults.go). Last, the fields are tried beside
// one another (together.go). Each finding has keys for the definition and a quirk for the fake (write.go).
//
// A wrong immutable makes an edit destroy an object, and a wrong ignore_read or default_from_api hides drift.
// Where an answer could have another cause, the finding is a TODO and has no such key.
//
// The trials depend as little as they can on the keys that learning writes, so a second run finds the same.
package learn

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tfloom/tfloom/generator/internal/advice"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Result is what has been learnt of a resource.
type Result struct {
	Resource *model.Resource
	Findings []*Finding
	Requests int
	// Unsettling is true once Write has added a key with which another run may find more.
	Unsettling bool

	quirks quirks
	// settled has the fields that were tried with no TODO, so that what an earlier run said of them can go.
	settled []*model.Field
}

// learner holds the trials of one resource.
type learner struct {
	Result
	ctx     context.Context
	session *live.Session
	guide   advice.Guide
	// definition is the resource's file as it was before the trials.
	definition *text
	// err is the first failure that is not an answer of the server's. After it, no request is sent.
	err error

	// needed has the optional fields that the server will not do without.
	needed []*model.Field
	// bare is an object that had nothing but those, and the required fields.
	bare *specimen
	// broken has the update calls that the server refuses whatever they hold.
	broken []*lifecycle.Call
	// companions are the fields that updates must hold, since others have no effect without them.
	companions []*model.Field
	// snapshots has what every read has shown.
	snapshots []snapshot
	probes    []*probe

	// newHooks is the custom_code for a definition that has none.
	newHooks ordered

	// accepted has the update calls that have succeeded at least once.
	accepted map[*lifecycle.Call]bool
	// showsUpdates is true once a read has shown an update, and lag is how long that may take.
	showsUpdates bool
	lag          time.Duration
}

// Resource tries one of the session's resources. It writes no file.
func Resource(ctx context.Context, session *live.Session, r *model.Resource, progress func(field string)) (*Result, error) {
	if err := checkLearnable(r); err != nil {
		return nil, err
	}
	guide, err := session.Guide(r)
	if err != nil {
		return nil, err
	}
	definition, err := readText(r.Def.Pos.File)
	if err != nil {
		return nil, err
	}
	l := &learner{
		Result: Result{Resource: r}, ctx: ctx, session: session, guide: guide, definition: definition,
		accepted: map[*lifecycle.Call]bool{},
	}
	l.forgetWhatWasLearnt()
	l.findBase()
	if l.err != nil {
		return nil, l.err
	}
	l.snapshots = nil // the search has tried all sorts of objects
	l.noteSnapshot(l.bare, l.bare.created)
	l.learnShape()
	for f := range model.Walk(r.Fields) {
		if l.shouldTry(f) {
			progress(f.Path())
			l.tryField(f)
		}
	}
	l.tryName()
	for _, p := range l.probes {
		p.judgeChange()
	}
	l.judgeDefaults()
	l.judgePartialUpdates()
	for _, p := range l.probes {
		p.tryBesideFollowers()
	}
	l.tryAllTogether()
	for _, p := range l.probes {
		if !p.hasTodo() {
			l.settled = append(l.settled, p.field)
		}
	}
	if l.err != nil {
		return nil, l.err
	}
	return &l.Result, nil
}

// checkLearnable refuses a resource whose requests cannot be made without its provider.
func checkLearnable(r *model.Resource) error {
	table := r.Table
	if r.IAMOnly || table.ExcludeRead || table.Nested != nil && table.Nested.Patch {
		return fmt.Errorf("%s: learn needs a resource that has a create and a read of its own, and %s has not", r.Def.Pos, r.Name)
	}
	hooks := &table.Hooks
	hook := live.GoHookIn(r, &table.Mapping.Encoder, &table.Mapping.UpdateEncoder, &table.Mapping.Decoder,
		&hooks.PreCreate, &hooks.PreRead, &hooks.PreUpdate, &hooks.PreDelete, &hooks.CustomCreate, &hooks.CustomUpdate, &hooks.CustomDelete)
	if hook != nil {
		return fmt.Errorf("%s: learn cannot run the Go in %s; use verify --live for %s", hook.Pos, hook.Key, r.Name)
	}
	return nil
}

// forgetWhatWasLearnt changes the session's tables, so that values are made and judged as in a first run.
func (l *learner) forgetWhatWasLearnt() {
	l.Resource.Table.Mapping.SendZeros = true
	for f := range model.Walk(l.Resource.Fields) {
		f.ServerDefault, f.ServerItems, f.SendEmpty = nil, nil, false
		if nested := l.Resource.Table.Nested; nested != nil && f.Parent == nil && slices.Contains(nested.Identity, f.Name) {
			f.Equal = builtin.IgnoreCase // an item must be found before its spelling can be seen
		}
		if f.Def == nil {
			continue
		}
		learnt := func(key string) bool { return l.definition.isLearnt(&f.Def.Source, key) }
		f.NoRead = f.NoRead && !learnt("ignore_read")
		f.Computed = f.Computed && !learnt("default_from_api")
		if learnt("default_value") {
			f.Default = nil
		}
		if learnt("required_with") {
			f.RequiredWith = nil
		}
	}
}

// shouldTry reports whether a field is a value of the object's that can be varied.
func (l *learner) shouldTry(f *model.Field) bool {
	r := l.Resource
	if f.Def == nil || f.API == "" || f.Labels != nil || slices.Contains(live.AddressFields(r), f) {
		return false
	}
	if f.Parent != nil {
		block := l.probeOf(f.Parent)
		if block == nil || !block.works || f.Parent.Kind == mapping.NamedBlocks {
			return false
		}
	}
	return synth.Ordinary(r, f) && l.guide.Entries[f].Skip == "" && live.GoHookIn(r, &f.Expand, &f.Flatten) == nil
}

func (l *learner) probeOf(f *model.Field) *probe {
	if i := slices.IndexFunc(l.probes, func(p *probe) bool { return p.field == f }); i >= 0 {
		return l.probes[i]
	}
	return nil
}

// InOrder sorts resources so that each comes after those that it needs objects of.
func InOrder(session *live.Session, resources []*model.Resource) []*model.Resource {
	var sorted, seen []*model.Resource
	var visit func(r *model.Resource)
	visit = func(r *model.Resource) {
		if slices.Contains(seen, r) {
			return
		}
		seen = append(seen, r)
		for _, parent := range session.Parents(r) {
			visit(parent)
		}
		if slices.Contains(resources, r) {
			sorted = append(sorted, r)
		}
	}
	for _, r := range resources {
		visit(r)
	}
	return sorted
}
