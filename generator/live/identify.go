package live

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file finds out what the server has called an object. It does not rely on response_wrapper, which
// may be yet to be learnt.

// Locate finds the object in an answer: the part that has most of the attributes' values, or else most of the
// resource's keys. The path is "" for the answer itself, and the object is nil if no part has any key.
func (o *Object) Locate(answer any) (path string, object mapping.Object) {
	const deepest, worthOfValue = 3, 100
	best := 0
	var visit func(v any, steps []string)
	visit = func(v any, steps []string) {
		candidate, score := mapping.AsObject(v), 0
		for _, f := range o.Resource.Fields {
			if f.API == "" || !f.In(candidate) {
				continue
			}
			score++
			if sent, isText := o.Attrs[f.Name].(string); isText && strings.EqualFold(sent, mapping.Text(mapping.Dig(candidate, ReadPath(f)))) {
				score += worthOfValue
			}
		}
		if score > best {
			best, path, object = score, strings.Join(steps, "."), candidate
		}
		for _, key := range slices.Sorted(maps.Keys(candidate)) {
			// What lies in one of the object's own fields is a part of it, or its parent.
			isField := score > worthOfValue || score > 1 && model.AtJSON(o.Resource.Fields, key) != nil
			if len(steps) < deepest && !isField {
				visit(candidate[key], append(slices.Clip(steps), key))
			}
		}
	}
	visit(answer, nil)
	return path, object
}

// ReadPath is where a response has a field, even one that the definition does not read.
func ReadPath(f *model.Field) string { return cmp.Or(f.ReadFrom, f.API, f.Name) }

// Identify completes the address from a create's answer, or else from its Location header, or else by
// looking for the object's label in its collection.
func (o *Object) Identify(ctx context.Context, created *Exchange) error {
	if o.Addressable() {
		return nil
	}
	chosen := o.unnamed()
	_, object := o.Locate(created.Answer)
	o.takeNames(object)
	o.takeLocation(created)
	if !o.Addressable() {
		found, _ := o.lookFor(ctx) // many collections cannot be listed
		if len(found) == 1 {
			o.takeNames(found[0])
		}
	}
	if err := o.confirmName(ctx, chosen); err != nil {
		return err
	}
	if err := o.save(); err != nil || o.Addressable() {
		return err
	}
	f := o.unnamed()[0]
	return fmt.Errorf("%s: %s, and nothing in its answer is the %s that the object's address needs", f.Pos, created, ReadPath(f))
}

// Follow looks for an object that is not at its address after a write, because the server has given it another
// name. It takes a name from the write's answer or from the collection, if what is there has the object's label.
func (o *Object) Follow(ctx context.Context, written *Exchange) (found bool, err error) {
	own := o.Resource.Table.OwnName()
	if own == nil {
		return false, nil
	}
	f := model.Named(o.Resource.Fields, own.Name)
	_, answered := o.Locate(written.Answer)
	listed, _ := o.lookFor(ctx) // many collections cannot be listed
	old := o.Attrs[f.Name]
	for _, object := range append([]mapping.Object{answered}, listed...) {
		name, err := mapping.Scalar(f.Kind, mapping.Dig(object, ReadPath(f)))
		if err != nil || mapping.IsEmpty(name) || name == old {
			continue
		}
		o.Attrs[f.Name] = name
		if read, err := o.Read(ctx); err == nil && read.OK() && Mentions(read.Answer, o.record.Label) {
			o.settleHome()
			return true, o.save()
		}
	}
	o.Attrs[f.Name] = old
	return false, nil
}

func (o *Object) takeNames(object mapping.Object) {
	for _, f := range o.unnamed() {
		if v := mapping.Dig(object, ReadPath(f)); v != nil {
			o.Attrs[f.Name], _ = mapping.Scalar(f.Kind, v) // what is no name leaves it unknown
		}
	}
}

// takeLocation reads the header as the end of the object's address.
func (o *Object) takeLocation(created *Exchange) {
	location, err := url.Parse(created.Header.Get("Location"))
	unnamed := o.unnamed()
	if err != nil || location.Path == "" || len(unnamed) != 1 {
		return
	}
	last, _ := url.PathUnescape(mapping.LastSegment(strings.TrimSuffix(location.EscapedPath(), "/"))) // Parse has checked it
	if v, err := mapping.Scalar(unnamed[0].Kind, last); err == nil {
		o.Attrs[unnamed[0].Name] = v
	}
}

// lookFor lists the objects in the collection that have the object's label in a value of their own.
func (o *Object) lookFor(ctx context.Context) ([]mapping.Object, error) {
	run, table := o.run(), o.Resource.Table
	list := lifecycle.Endpoint{Method: http.MethodGet, Path: cmp.Or(o.Resource.BaseURL, table.Create.Path)}
	if table.Nested != nil {
		list = table.Read
	}
	address, err := run.URL(run.Scope(), list.Path)
	if err != nil {
		return nil, err
	}
	var found []mapping.Object
	for page, err := range run.Pages(ctx, run.NewRequest(list.Method, address, nil)) {
		if err != nil {
			return nil, fmt.Errorf("listing %s: %w", o.relative(address), err)
		}
		for _, item := range listedIn(page) {
			if o.hasLabel(item) {
				found = append(found, item)
			}
		}
	}
	return found, nil
}

// listedIn returns the objects in a page's lists, at any depth of its envelope.
func listedIn(page mapping.Object) (items []mapping.Object) {
	for _, v := range page {
		items = append(items, listedIn(mapping.AsObject(v))...)
		for _, item := range mapping.Items(v) {
			items = append(items, mapping.AsObject(item))
		}
	}
	return items
}

// hasLabel looks only in the values that the definition sends, since others may tell of related objects.
func (o *Object) hasLabel(object mapping.Object) bool {
	return slices.ContainsFunc(o.Resource.Fields, func(f *model.Field) bool {
		return f.API != "" && f.Settable() && Mentions(mapping.Dig(object, ReadPath(f)), o.record.Label)
	})
}

// Mentions reports whether some JSON has a label or a prefix in it, in any case.
func Mentions(json any, label string) bool {
	return strings.Contains(strings.ToLower(JSON(json)), label)
}
