package verify

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// lane is one object, or one example, and the steps that it goes through.
type lane struct {
	*subject
	// label is the resource block's label, and is in the object's address.
	label string
	// field is the one field that the lane is about, or nil.
	field *model.Field
	// pos is where a failure is reported that has no field.
	pos     api.Pos
	example bool
	// identity is equal for two lanes that would make the same object.
	identity string
	steps    []*step
	// imports and destroys say whether the lane is imported after its first step, and destroyed after its last.
	imports, destroys bool

	// at is the step being taken. state has the lane's entries in the state file, and first those after its create.
	at           *step
	state, first []json.RawMessage
	failed       bool
}

// step applies one configuration, after which the plan must be empty.
type step struct {
	check  string
	config synth.Config
	hcl    string
	// pos overrides the lane's.
	pos api.Pos
	// actions are those that the plan may have, where "" is no change. Nil allows any.
	actions []string
	// sends is true if a request must reach the server.
	sends bool
	// drifts goes back to the state after the create first, so that the steps since were someone else's.
	drifts bool
}

const labelPrefix = "tfv"

var labels atomic.Int64

// newLane returns a lane with a label of its own, and the maker of its configurations.
func (s *subject) newLane(f *model.Field) (*lane, synth.Maker) {
	// With a fixed width, no label is the start of another.
	l := &lane{subject: s, field: f, pos: s.Resource.Def.Pos, label: fmt.Sprintf("%s%06d", labelPrefix, labels.Add(1))}
	return l, s.maker(l.label)
}

func (l *lane) address() string { return l.Resource.Type + "." + l.label }

// lanes lists everything to try for the resource. types has those that an example can use.
func (s *subject) lanes(quick bool, types map[string]bool) []*lane {
	if !s.runnable() {
		return nil
	}
	lanes := append(s.exampleLanes(types), s.policyLanes()...)
	if s.Resource.IAMOnly {
		return lanes
	}
	minimal, full := s.wholeLane("minimal", s.least), s.wholeLane("full", synth.Maker.Full)
	lanes = append(lanes, minimal, full)
	var fields []*model.Field
	for f := range model.Walk(s.Resource.Fields) {
		if reason := s.advice[f].Skip; reason != "" {
			s.note("%s is not tried: %s", f.Path(), reason)
		} else if s.changeable(f) {
			fields = append(fields, f)
		}
	}
	if quick {
		full.changeAll(slices.DeleteFunc(fields, func(f *model.Field) bool { return s.advice[f].OneWay }))
		return lanes
	}
	for _, f := range fields {
		if l := s.fieldLane(f); l != nil {
			lanes = append(lanes, l)
		}
	}
	return lanes
}

func (s *subject) changeable(f *model.Field) bool {
	pause := s.Resource.Table.Pause
	for at := f; at != nil; at = at.Parent {
		if s.advice[at].Skip != "" || !synth.Ordinary(s.Resource, at) {
			return false
		}
	}
	return !f.Replaces() && !synth.Addresses(s.Resource, f) && (pause == nil || pause.AllowedBy != f.Path())
}

// wholeLane creates, imports and destroys an object.
func (s *subject) wholeLane(name string, configure func(synth.Maker) synth.Config) *lane {
	l, m := s.newLane(nil)
	config := configure(m)
	// One object shows that the provider's own project and location are taken.
	if name != "minimal" {
		config = l.setApart(m, config)
	}
	l.create("create "+name, s.advised(m, config, nil))
	l.imports, l.destroys = importable(s.Resource), true
	return l
}

func importable(r *model.Resource) bool {
	return len(r.Table.ImportFormats) > 0 && !r.Table.ExcludeRead
}

// setApart gives an object a project of its own, and lets updates stop it.
func (l *lane) setApart(m synth.Maker, config synth.Config) synth.Config {
	r := l.Resource
	if f := model.Named(r.Fields, "project"); f != nil && f.Settable() && synth.Addresses(r, f) && l.described.Paths[f.Name] == "" {
		config = m.WithValue(config, f, l.label)
	}
	if pause := r.Table.Pause; pause != nil && pause.AllowedBy != "" {
		config = m.WithValue(config, model.At(r.Fields, pause.AllowedBy), true)
	}
	return config
}

func (l *lane) create(check string, config synth.Config) {
	r := l.Resource
	l.identity = r.Type
	for _, f := range r.Fields {
		if synth.Addresses(r, f) && config[f.Name] == nil && f.API != "" && len(f.Settings) == 0 && f.Default == nil {
			l.identity = "" // the server chooses
			break
		} else if synth.Addresses(r, f) && (r.Table.Nested != nil || slices.Contains(mapping.Placeholders(r.Table.Read.Path), f.Name)) {
			l.identity += "/" + mapping.Text(config[f.Name])
		}
	}
	l.steps = []*step{{check: check, config: config, hcl: l.hcl(config), actions: []string{"create"}}}
}

// fieldLane changes one field, lets it drift back, and removes it. A block is added and removed.
func (s *subject) fieldLane(f *model.Field) *lane {
	l, m := s.newLane(f)
	with, ok := m.With(l.setApart(m, s.least(m)), f)
	if !ok {
		s.note("%s is not tried: no configuration that sets it meets the constraints", f.Path())
		return nil
	}
	with = s.advised(m, with, f)
	without, removable := m.Without(with, f)
	without = s.advised(m, without, f)
	// Advice for the block around the field may ask for it.
	removable = removable && !s.asksFor(without, f)
	changed, changes := m.Changed(with, f)
	changed = s.advised(m, changed, f)
	if changes = changes && !s.advice[f].Fixed && inPlace(s.Resource, with, changed); changes || !removable {
		l.create("create", with)
	} else {
		l.create("create", without)
		l.then("addition", with)
	}
	back := !s.advice[f].OneWay
	if changes && l.then("change", changed) && back {
		l.then("drift", with)
	}
	if back && removable && synth.Get(l.last().config, f) != nil {
		l.then("removal", without)
	}
	if len(l.steps) == 1 {
		return nil
	}
	return l
}

// changeAll changes every field that the lane's configuration sets, lets them drift back, and removes them.
func (l *lane) changeAll(fields []*model.Field) {
	m, start := l.maker(l.label), l.last().config
	edit := func(once func(synth.Config, *model.Field) (synth.Config, bool)) synth.Config {
		config := start
		for _, f := range fields {
			if next, ok := once(config, f); ok && inPlace(l.Resource, start, next) {
				config = next
			}
		}
		return l.advised(m, config, nil)
	}
	change := func(config synth.Config, f *model.Field) (synth.Config, bool) {
		changed, ok := m.Changed(config, f)
		// A new item could equal what the first one is about to become.
		grows := slices.ContainsFunc(f.Children, func(child *model.Field) bool { return slices.Contains(fields, child) })
		return changed, ok && !l.advice[f].Fixed && !grows
	}
	if l.then("change", edit(change)) {
		l.then("drift", start)
	}
	l.then("removal", edit(m.Without))
}

func (l *lane) last() *step { return l.steps[len(l.steps)-1] }

// then adds a step to another configuration, unless that is the same or forces replacement.
func (l *lane) then(check string, config synth.Config) bool {
	before := l.last().config
	if reflect.DeepEqual(before, config) || !inPlace(l.Resource, before, config) {
		return false
	}
	st := &step{check: check, config: config, hcl: l.hcl(config), actions: []string{"update"}}
	certain, drifts := false, false
	for _, d := range differences(l.Resource.Fields, before, config) {
		f := d.field
		l.touched[f] = true
		if !d.vanishes(l.Resource) {
			certain, st.sends = true, st.sends || sent(f)
			// Drift that only a replacement could undo plans nothing.
			drifts = drifts || showsDrift(l.Resource, f) && !conditional(f)
		}
		if conditional(f) {
			st.actions = []string{"update", "replace"}
		}
	}
	if !certain {
		st.actions = append(st.actions, "")
	}
	if st.drifts = check == "drift" && drifts; check == "drift" && !drifts {
		st.check = "change back"
	}
	l.steps = append(l.steps, st)
	return true
}

// hcl writes the lane's resource block. Its time limits end a wait that would never end.
func (l *lane) hcl(config synth.Config) string {
	limits := `create = "3m"` + "\n" + `    delete = "3m"`
	if l.Resource.Timeouts.Update > 0 {
		limits += "\n" + `    update = "3m"`
	}
	block := strings.TrimSuffix(synth.HCL(l.Resource, l.label, config), "}\n")
	return block + "\n  timeouts {\n    " + limits + "\n  }\n}\n"
}
