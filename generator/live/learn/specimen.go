package learn

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// specimen is one object that is made to be tried.
type specimen struct {
	// object is nil if the server has refused to make it.
	object *live.Object
	maker  synth.Maker
	// config is what the object should hold by now, and held what the last read showed.
	config synth.Config
	held   mapping.Object
	// given has every field that a request has set.
	given []*model.Field
	// aside is true for an object that is one of a search, and shows nothing about defaults.
	aside bool
	// cause is the field that the object is for, or nil.
	cause *model.Field

	created, read *live.Exchange
}

// notSent stands for a request that came after a failure.
var notSent = &live.Exchange{Refusal: &rest.Error{Message: "not sent"}}

// request sends something, unless the run has failed.
func (l *learner) request(send func() (*live.Exchange, error)) *live.Exchange {
	l.err = cmp.Or(l.err, l.ctx.Err())
	if l.err != nil {
		return notSent
	}
	l.Requests++
	x, err := send()
	if err != nil {
		l.err = err
		return notSent
	}
	return x
}

// plan returns a specimen that is yet to be made, with the smallest configuration that the server takes.
func (l *learner) plan(cause *model.Field) *specimen {
	label := l.session.NewLabel()
	m, failure := l.session.Maker(l.ctx, l.guide, label)
	// Parents are made as values are asked for, which may be at any time.
	hint := m.Hint
	m.Hint = func(f *model.Field, n int) any {
		v := hint(f, n)
		l.err = cmp.Or(l.err, failure())
		return v
	}
	s := &specimen{maker: m, config: l.guide.Minimal(m), cause: cause, created: notSent}
	for _, f := range l.needed {
		s.config, _ = m.With(s.config, f)
	}
	s.config = l.guide.Apply(m, s.config, cause)
	return s
}

// create makes the object and reads it, and reports whether the server has taken it.
func (l *learner) create(s *specimen) bool {
	body := l.body(s.config)
	for _, f := range l.Resource.Fields {
		if isUpdateOnly(f) && f.API != "" {
			deleteAt(body, f.API)
		}
	}
	s.created = l.request(func() (x *live.Exchange, err error) {
		if s.object, err = l.session.Begin(l.Resource, s.maker.Label, s.config); err != nil {
			return nil, err
		}
		return s.object.Create(l.ctx, body)
	})
	if !s.created.OK() {
		l.discard(s) // a server may fail after it has made the object
		return false
	}
	l.noteGiven(s, body)
	// A new object may take a moment to show.
	const wait = 5 * time.Second
	for start := time.Now(); !l.look(s, s.created) && l.err == nil; time.Sleep(pause) {
		if time.Since(start) > wait {
			l.err = l.lostAtCreate(s)
		}
	}
	return l.err == nil
}

// lostAtCreate is the error for a new object that is not at its address.
func (l *learner) lostAtCreate(s *specimen) error {
	failure := l.unreadable(s)
	if !l.follow(s, s.created) {
		return failure
	}
	name := model.Named(l.Resource.Fields, l.Resource.Table.OwnName().Name)
	return fmt.Errorf("%s: the server was sent %s as the %s, and has made it %s. If the server chooses it, make the field an output. "+
		"Otherwise give %s values as the server spells them",
		name.Pos, show(s.config[name.Name]), name.Name, show(s.object.Attrs[name.Name]), l.valuesPlace(name))
}

// follow reports whether a write has put the object at another address, where it is read and removed from now on.
func (l *learner) follow(s *specimen, write *exchange) bool {
	if l.err != nil {
		return false
	}
	found, err := s.object.Follow(l.ctx, write)
	l.err = err
	return found && l.look(s, write)
}

// look reads the object after a write, and reports whether the answer holds it.
func (l *learner) look(s *specimen, write *live.Exchange) bool {
	s.read = l.request(func() (*live.Exchange, error) { return s.object.Read(l.ctx) })
	_, s.held = s.object.Locate(s.read.Answer)
	if !s.read.OK() || s.held == nil {
		return l.adoptList(s)
	}
	l.noteSnapshot(s, write)
	return true
}

func (l *learner) noteGiven(s *specimen, body mapping.Object) {
	for f := range model.Walk(l.Resource.Fields) {
		if f.API != "" && mapping.Dig(body, sendPath(f)) != nil && !slices.Contains(s.given, f) {
			s.given = append(s.given, f)
		}
	}
}

// discard removes the object. What cannot be removed now is tried again when the session closes.
func (l *learner) discard(s *specimen) {
	if s != nil && s.object != nil && l.err == nil {
		l.Requests++
		_ = s.object.Remove(l.ctx)
		s.object = nil
	}
}

// body returns the JSON of a whole configuration, with the fields that only an update may send.
func (l *learner) body(config synth.Config) mapping.Object {
	table := *l.Resource.Table.Mapping
	table.Fields = slices.Clone(table.Fields)
	for i, f := range table.Fields {
		if f.NoWrite && f.HasCall() && f.Labels == nil {
			sent := *f
			sent.NoWrite, table.Fields[i] = false, &sent
		}
	}
	body, err := table.Scope(l.session.Provider.Settings, withDefaults(l.Resource.Fields, config)).Body(table.Fields, mapping.ForCall)
	if err != nil {
		l.err = cmp.Or(l.err, err)
		return mapping.Object{}
	}
	return mapping.Copy(body)
}

// withDefaults adds to a block the values of default_value, which a provider always sends.
func withDefaults(fields []*model.Field, config synth.Config) synth.Config {
	config = synth.Clone(config)
	for _, f := range fields {
		if config[f.Name] == nil && f.Default != nil {
			config[f.Name] = f.Default
		}
		for i, item := range mapping.Items(config[f.Name]) {
			if f.Kind.Nested() {
				mapping.Items(config[f.Name])[i] = withDefaults(f.Children, mapping.AsObject(item))
			}
		}
	}
	return config
}

// isUpdateOnly reports whether the definition keeps a field out of creates because the API says so. One that
// has only after_create may owe it to an earlier run, and is tried in a create again.
func isUpdateOnly(f *model.Field) bool {
	f = top(f)
	return f.NoWrite || f.Def != nil && f.Def.IgnoreWrite
}
