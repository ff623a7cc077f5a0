package learn

import (
	"cmp"

	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file tries the object's own name.

// tryName sees whether the server respells the object's own name, and whether an update can change it.
func (l *learner) tryName() {
	r := l.Resource
	name := r.Table.OwnName()
	if nested := r.Table.Nested; nested != nil {
		name = r.Table.Mapping.Fields.Named(nested.Identity[len(nested.Identity)-1])
	}
	if name == nil || name.ReadPath() == "" || name.Kind != mapping.String {
		return
	}
	f := model.Named(r.Fields, name.Name)
	if !f.Settable() || f.Def == nil || l.session.RefersToParent(r, f) || l.err != nil {
		return
	}
	s := l.plan(f)
	if len(l.guide.Entries[f].Values) == 0 {
		s.config[f.Name] = capitalised(mapping.Text(s.config[f.Name]))
	}
	if l.create(s) {
		l.noteSpelling(f, s.created, s.config[f.Name], valueIn(s.held, f))
	}
	l.discard(s)
	if c := l.carrierOf(f); c != nil {
		l.tryRename(f, c)
	}
}

func (l *learner) tryRename(f *model.Field, c *carrier) {
	s, made := l.createWith(nil)
	defer l.discard(s)
	renamed, changes := s.maker.Changed(s.config, f)
	if !made || !changes {
		return
	}
	moved := &specimen{maker: s.maker}
	x := l.request(func() (_ *live.Exchange, err error) {
		if moved.object, err = s.object.Twin(mapping.Object{f.Name: renamed[f.Name]}); err != nil {
			return nil, err
		}
		return s.object.Update(l.ctx, c.call, l.updateBody(s, renamed, c.call, f), f.API)
	})
	defer l.discard(moved)
	showsOwnName := func(s *specimen) bool {
		read := l.request(func() (*live.Exchange, error) { return s.object.Read(l.ctx) })
		_, object := s.object.Locate(read.Answer)
		return read.OK() && same(valueIn(object, f), s.object.Attrs[f.Name])
	}
	switch {
	case x.OK() && showsOwnName(moved) && !showsOwnName(s):
		l.err = cmp.Or(l.err, s.object.Forget())
		lacksRoute := len(f.Def.Update) > 0 || f.Frozen && !f.Def.Immutable
		if lacksRoute && !c.routed {
			l.found(f, x, "an update renames the object").set("update", ordered{{"call", c.call.Name}})
		}
	case len(f.Def.Update) > 0 && l.err == nil:
		l.found(f, x, "an update does not rename the object").Todo = "An update does not rename the object. Remove this field's update."
	}
}
