package live

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/internal/advice"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Guide returns the advice for one of the session's resources, with what the API's description says of it.
func (s *Session) Guide(r *model.Resource) (advice.Guide, error) {
	entries, err := advice.Load(s.opts.Project, r, false)
	guide := advice.Guide{Resource: r, Entries: entries, Described: &contract.Review{}}
	if description := s.blueprint.Contract(r); description != nil {
		guide.Described = description.Review(r)
	}
	if f := s.labelCarrier(r, guide); f != nil && err == nil {
		entry := entries[f]
		entry.Always = true
		entries[f] = entry
	}
	return guide, err
}

// labelCarrier returns the optional field that every object must have, because nothing else would show whose
// it is. It is nil if none is needed, or none will do.
func (s *Session) labelCarrier(r *model.Resource, guide advice.Guide) *model.Field {
	hasParent := slices.ContainsFunc(s.links(s.Resource(r.Type)), func(l link) bool { return l.inAddress })
	m := guide.Maker(s.Prefix)
	isLabelled := func(f *model.Field) bool { return f.Required && isFreeText(r, f) && guide.Entries[f].Values == nil }
	if hasParent || strings.Contains(JSON(guide.Minimal(m)), s.Prefix) || slices.ContainsFunc(r.Fields, isLabelled) {
		return nil
	}
	var first *model.Field
	for _, f := range r.Fields {
		if isFreeText(r, f) && !f.NoRead && !f.NoWrite && guide.Entries[f].Values == nil && (first == nil || f.Name == "name") {
			first = f
		}
	}
	return first
}

// Maker is the guide's maker for a real API. A field that refers to another object gets one, which is made
// when it is first asked for. failure says afterwards whether that has gone wrong.
func (s *Session) Maker(ctx context.Context, guide advice.Guide, label string) (m synth.Maker, failure func() error) {
	return s.maker(ctx, guide, label, nil)
}

// maker is Maker for an object that is the parent of a chain of others.
func (s *Session) maker(ctx context.Context, guide advice.Guide, label string, children []string) (synth.Maker, func() error) {
	m, links := guide.Maker(label), s.links(s.Resource(guide.Resource.Type))
	usual := m.Hint
	var failed error
	m.Hint = func(f *model.Field, n int) any {
		i := slices.IndexFunc(links, func(l link) bool { return l.field.Path() == f.Path() })
		if i < 0 {
			return cmp.Or(usual(f, n), labelledText(guide, f, n, label))
		}
		key := parentKey{terraformType: links[i].parent.Type, instance: strconv.Itoa(n % 2)}
		// A parent must lie under the same objects as its child does.
		own := ownParent(guide, links)
		if own != nil && own.parent == links[i].parent && links[i].inAddress && children == nil {
			key.instance = label
		}
		parent, err := s.parent(ctx, key, append(slices.Clip(children), guide.Resource.Type))
		if err != nil {
			failed = cmp.Or(failed, fmt.Errorf("making the %s for %s of %s: %w", links[i].parent.Name, f.Path(), guide.Resource.Name, err))
			return nil
		}
		v, _ := mapping.Scalar(cmp.Or(f.Elem, f.Kind), parent.Attrs[links[i].attribute]) // the server will refuse a wrong one
		return v
	}
	return m, func() error { return failed }
}

// labelledText puts the label in required text too, which a server may want to be unique, and which is how
// an object with no name is recognised.
func labelledText(guide advice.Guide, f *model.Field, n int, label string) any {
	text := fmt.Sprintf("%s-%d", label, n+1)
	inEveryObject := f.Required || guide.Entries[f].Always
	if !inEveryObject || !isFreeText(guide.Resource, f) || !synth.Accepts(guide.Resource, f, text) {
		return nil
	}
	return text
}

// isFreeText reports whether a top-level field outside the address takes text of no particular form.
func isFreeText(r *model.Resource, f *model.Field) bool {
	if f.Parent != nil || f.Kind != mapping.String || f.API == "" || !synth.Ordinary(r, f) || synth.Addresses(r, f) {
		return false
	}
	config, _ := synth.Maker{Resource: r}.With(synth.Config{}, f)
	return strings.HasPrefix(mapping.Text(config[f.Name]), "my-")
}

// ownParent returns the link whose object cannot be shared, because nothing else tells one child from
// another. It gives nil for a resource with a name of its own.
func ownParent(guide advice.Guide, links []link) *link {
	r := guide.Resource
	isLink := func(f *model.Field) bool {
		return slices.ContainsFunc(links, func(l link) bool { return l.field.Path() == f.Path() })
	}
	serverNames := slices.ContainsFunc(AddressFields(r), func(f *model.Field) bool { return f.Output })
	for _, f := range r.Fields {
		values := guide.Entries[f].Values
		isShared := len(f.Enum) > 0 || len(values) > 0 && !strings.Contains(values[0], advice.LabelPlaceholder)
		namesIt := f.Kind == mapping.String && !isShared && (f.Required && serverNames || synth.Addresses(r, f))
		isSerialNumber := f.Kind == mapping.Int && f.Output && synth.Addresses(r, f)
		if isSerialNumber || namesIt && f.Settable() && !isLink(f) {
			return nil
		}
	}
	for _, name := range slices.Backward(mapping.Placeholders(r.Table.Create.Path)) {
		if i := slices.IndexFunc(links, func(l link) bool { return l.field.Name == name }); i >= 0 {
			return &links[i]
		}
	}
	return nil
}

// parentKey tells apart the objects that are made for others to refer to.
type parentKey struct{ terraformType, instance string }

func (s *Session) parent(ctx context.Context, key parentKey, children []string) (*Object, error) {
	if slices.Contains(children, key.terraformType) {
		return nil, fmt.Errorf("%s need each other; give one of them values in fake/values.yaml", strings.Join(children, " and "))
	}
	s.mu.Lock()
	if s.parents[key] == nil {
		s.parents[key] = sync.OnceValues(func() (*Object, error) { return s.makeParent(ctx, s.Resource(key.terraformType), children) })
	}
	made := s.parents[key]
	s.mu.Unlock()
	return made()
}

func (s *Session) makeParent(ctx context.Context, r *model.Resource, children []string) (*Object, error) {
	guide, err := s.Guide(r)
	if err != nil {
		return nil, err
	}
	label := s.NewLabel()
	m, failure := s.maker(ctx, guide, label, children)
	attrs := guide.Apply(m, guide.Minimal(m), nil)
	body, err := s.Body(r, attrs)
	if err = cmp.Or(failure(), err); err != nil {
		return nil, err
	}
	o, err := s.Begin(r, label, attrs)
	if err != nil {
		return nil, err
	}
	x, err := o.Create(ctx, body)
	if err == nil && x.OK() {
		x, err = o.Read(ctx)
	}
	if err != nil {
		return nil, err
	} else if !x.OK() {
		return nil, fmt.Errorf("%s; learn %s first", x, r.Name)
	}
	// A child may refer to it by any of its values, such as an id that is not in its address.
	_, object := o.Locate(x.Answer)
	for _, f := range r.Fields {
		if v := mapping.Dig(object, ReadPath(f)); o.Attrs[f.Name] == nil && f.Kind < mapping.Map && v != nil {
			o.Attrs[f.Name], _ = mapping.Scalar(f.Kind, v) // what has another type stays unknown
		}
	}
	return o, nil
}
