package live

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Object is something on the real API that the run has made, or is about to. One goroutine uses it at a time.
type Object struct {
	Resource *model.Resource
	// Attrs has the attributes that it was made with, and the parts of its address that the server chose.
	Attrs mapping.Object

	session *Session
	record  *record
	// home is the object's path, once what is there is known to be the run's. The session's lock guards it.
	home string
	// wasAbsent is true for an object with no label, if nothing was at its address before its create.
	wasAbsent bool
}

// Begin records an object that is about to be made. It refuses one that could not be told from other
// people's objects, or whose create could change one of them.
func (s *Session) Begin(r *model.Resource, label string, attrs mapping.Object) (*Object, error) {
	o := &Object{Resource: r, Attrs: mapping.Copy(attrs), session: s}
	if err := s.begin(o, label); err != nil {
		return nil, err
	}
	return o, nil
}

// Refusal returns the reason why Begin would refuse an object, or nil.
func (s *Session) Refusal(r *model.Resource, attrs mapping.Object) error {
	return (&Object{Resource: r, Attrs: mapping.Copy(attrs), session: s}).refusal()
}

func (o *Object) refusal() error {
	r := o.Resource
	o.run().Scope().FillParameters()
	if !o.isOwn() {
		return fmt.Errorf("%s: this %s would have no name of this run's and no parent that this run has made, so a write "+
			"could change someone else's. Let its name be made up, or give its parent with from in fake/values.yaml", r.Def.Pos, r.Name)
	}
	if r.Table.Delete.Method == "" && !o.wasAbsent && !o.hasOwnParent() {
		return fmt.Errorf("%s: this %s cannot be deleted, and has no parent that this run has made, so it would stay for ever", r.Def.Pos, r.Name)
	}
	return nil
}

func (s *Session) begin(o *Object, label string) error {
	r := o.Resource
	if err := o.refusal(); err != nil {
		return err
	}
	if err := s.MayWrite(r.Product); err != nil {
		return err
	}
	o.record = &record{Downstream: s.opts.Downstream.Name, Endpoint: s.Endpoint(r.Product), Type: r.Type, Label: label}
	if err := o.save(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.objects = append(s.objects, o)
	return nil
}

// MayMake reports whether an object with these attributes could be told from other people's.
func (s *Session) MayMake(r *model.Resource, attrs mapping.Object) bool {
	return (&Object{Resource: r, Attrs: attrs, session: s}).isOwn()
}

// isOwn reports whether a create can only make something new.
func (o *Object) isOwn() bool {
	table, prefix := o.Resource.Table, o.session.Prefix
	if table.Nested != nil && table.Nested.Patch {
		return o.hasOwnParent() // the write replaces the parent's list
	}
	hasPrefix := func(f *model.Field) bool { return Mentions(o.Attrs[f.Name], prefix) }
	if o.wasAbsent || o.hasOwnParent() || slices.ContainsFunc(AddressFields(o.Resource), hasPrefix) {
		return true
	}
	serverNames := table.Create.Method == http.MethodPost && !o.Addressable()
	return serverNames && Mentions(o.Attrs, prefix)
}

// hasOwnParent reports whether the object's address leads through another object of the run.
func (o *Object) hasOwnParent() bool {
	for _, l := range o.session.links(o.Resource) {
		value := mapping.Text(o.Attrs[l.field.Name])
		isThat := func(other *Object) bool {
			return other.Resource.Type == l.parent.Type && mapping.Text(other.Attrs[l.attribute]) == value
		}
		if l.inAddress && value != "" && slices.ContainsFunc(o.session.Objects(), isThat) {
			return true
		}
	}
	return false
}

// AddressFields lists the fields that a resource's create, read and delete are addressed by.
func AddressFields(r *model.Resource) []*model.Field {
	table := r.Table
	names := mapping.Placeholders(table.Product.BaseURL + table.Create.Path + table.Read.Path + table.Delete.Path)
	names = append(names, table.ReadBy...)
	if table.Nested != nil {
		names = append(names, table.Nested.Identity...)
	}
	return slices.DeleteFunc(slices.Clone(r.Fields), func(f *model.Field) bool { return !slices.Contains(names, f.Name) })
}

// unnamed lists the parts of the address that the server has yet to choose.
func (o *Object) unnamed() []*model.Field {
	return slices.DeleteFunc(AddressFields(o.Resource), func(f *model.Field) bool {
		return o.Attrs[f.Name] != nil || !f.Output && !f.Computed
	})
}

// Addressable reports whether enough is known of the object to read and delete it.
func (o *Object) Addressable() bool { return len(o.unnamed()) == 0 }

func (o *Object) run() *lifecycle.Run {
	return &lifecycle.Run{Provider: o.session.Provider, Resource: o.Resource.Table, Attrs: o.Attrs, Private: &mapping.PrivateState{}}
}

// Body returns the JSON that the provider would create an object with, before any wrapper.
func (s *Session) Body(r *model.Resource, attrs mapping.Object) (mapping.Object, error) {
	return r.Table.Mapping.Scope(s.Provider.Settings, attrs).Body(r.Table.Mapping.Fields, mapping.ForCall)
}

func (o *Object) save() error {
	o.record.Address = map[string]string{}
	for _, f := range AddressFields(o.Resource) {
		if o.Attrs[f.Name] != nil {
			o.record.Address[f.Name] = mapping.Text(o.Attrs[f.Name])
		}
	}
	return o.session.journal.write(o.record)
}

// Forget records that the object is not there.
func (o *Object) Forget() error {
	s := o.session
	s.mu.Lock()
	s.objects = slices.DeleteFunc(s.objects, func(other *Object) bool { return other == o })
	s.mu.Unlock()
	o.record.Gone = true
	return o.save()
}

// Create sends the create with a body.
func (o *Object) Create(ctx context.Context, body mapping.Object) (*Exchange, error) {
	table := o.Resource.Table
	// An interrupt must not lose the answer, which may be all that names the object.
	sending, cancel := lifecycle.Aftermath(ctx)
	defer cancel()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	x, err := o.send(sending, table.Create, wrapped(table.RequestWrapper, body), table.Hooks.PreCreate, nil)
	if errors.Is(err, ErrNotOwn) {
		return nil, errors.Join(err, o.Forget())
	} else if err != nil {
		return nil, err
	}
	if !x.OK() && rest.IsRefusal(x.Refusal) {
		return x, o.Forget()
	}
	if err := o.await(ctx, x, func(waits lifecycle.Actions) bool { return waits.Create }); err != nil || !x.OK() {
		return x, err
	}
	return x, o.Identify(ctx, x)
}

// Update sends one of the resource's update calls with a body, and with a mask if the call takes one.
func (o *Object) Update(ctx context.Context, call *lifecycle.Call, body mapping.Object, mask ...string) (*Exchange, error) {
	addMask := func(req *rest.Request) {
		if call.Mask {
			req.AddMask(mask...)
		}
	}
	x, err := o.send(ctx, lifecycle.Endpoint{Method: call.Method, Path: call.Path}, wrapped(call.Wrapper, body), call.PreRequest, addMask)
	if err != nil {
		return nil, err
	}
	return x, o.await(ctx, x, func(waits lifecycle.Actions) bool { return waits.Update && !call.Sync })
}

// Twin records a second object with some other attributes, before a request that may move this one there.
func (o *Object) Twin(changed mapping.Object) (*Object, error) {
	attrs := maps.Clone(o.Attrs)
	maps.Copy(attrs, changed)
	return o.session.Begin(o.Resource, o.record.Label, attrs)
}

// Read sends the read. For an item in a list, the answer is that item.
func (o *Object) Read(ctx context.Context) (*Exchange, error) {
	table := o.Resource.Table
	if table.Nested == nil {
		return o.send(ctx, table.Read, nil, table.Hooks.PreRead, nil)
	}
	run := o.run()
	x := &Exchange{Method: table.Read.Method, Path: run.Scope().Render(table.Read.Path), Status: http.StatusOK}
	item, err := run.Fetch(ctx)
	switch {
	case rest.IsNotFound(err):
		x.Status, x.Refusal = http.StatusNotFound, &rest.Error{Status: http.StatusNotFound, Message: "the list does not have it"}
	case err != nil:
		return nil, fmt.Errorf("%s %s: %w", x.Method, x.Path, err)
	default:
		x.Answer = item
	}
	return x, nil
}

func wrapped(wrapper string, body mapping.Object) mapping.Object {
	if wrapper == "" {
		return body
	}
	outer := mapping.Object{}
	mapping.Put(outer, wrapper, body)
	return outer
}
