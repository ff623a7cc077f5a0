package mapping

import (
	"strconv"
	"strings"
)

// Settings are the provider's values that resources fall back on.
type Settings struct {
	// Values holds, by name, the settings that fields and placeholders take when they are unset.
	Values map[string]string
	// Conventions may be nil.
	Conventions   Conventions
	DefaultLabels map[string]string
	// Attribution is the label that marks what the provider created. It is added at creation, or
	// to every resource with AttributeAlways.
	Attribution     map[string]string
	AttributeAlways bool
	// SystemLabelPrefix starts the labels that import leaves to the server.
	SystemLabelPrefix string
	// IgnoresLabel, if set, picks the labels that others manage. Only a create sends them.
	IgnoresLabel func(key string) bool
}

// Scope is one block's attributes, within the blocks around it.
type Scope struct {
	Resource *Resource
	Settings *Settings
	Outer    *Scope
	Fields   Fields
	Attrs    Object
	// Field is the field that a hook is called for.
	Field *Field
	// Response is the whole object being read, for flatten hooks.
	Response Object
	// Extra holds placeholders that are not attributes, such as op_id.
	Extra Object

	prefix string
}

// Scope returns the scope of a resource's top level.
func (r *Resource) Scope(settings *Settings, attrs Object) *Scope {
	if settings == nil {
		settings = &Settings{}
	}
	return &Scope{Resource: r, Settings: settings, Fields: r.Fields, Attrs: attrs}
}

// Enter returns the scope of the i'th block of a field.
func (s *Scope) Enter(f *Field, i int, attrs Object) *Scope {
	inner := *s
	inner.Outer, inner.Fields, inner.Attrs, inner.Field = s, f.Fields, attrs, nil
	inner.prefix = s.Address(f.Name) + "."
	if f.Kind != Block {
		inner.prefix += strconv.Itoa(i) + "."
	}
	return &inner
}

// For returns the scope that a hook of f receives.
func (s *Scope) For(f *Field) *Scope {
	at := *s
	at.Field = f
	return &at
}

// With returns the scope with more placeholders.
func (s *Scope) With(extra Object) *Scope {
	at := *s
	at.Extra = extra
	return &at
}

// Root returns the resource's top-level scope.
func (s *Scope) Root() *Scope {
	for s.Outer != nil {
		s = s.Outer
	}
	return s
}

// Address names an attribute of this block from the top, as in network_interface.0.network.
// Single blocks have no index.
func (s *Scope) Address(name string) string { return s.prefix + name }

// Holder returns the innermost scope that has the first field of a dotted path, or else the root.
func (s *Scope) Holder(path string) *Scope {
	first, _, _ := strings.Cut(path, ".")
	for s.Outer != nil && s.Fields.Named(first) == nil {
		s = s.Outer
	}
	return s
}

// Get returns the attribute at a dotted path, looking in this block and then outwards.
func (s *Scope) Get(path string) any { return Dig(s.Holder(path).Attrs, path) }

// Secrets lists the text of every sensitive attribute in the scope.
func (s *Scope) Secrets() []string {
	var secrets []string
	for _, f := range s.Fields {
		if f.Sensitive || f.WriteOnly {
			Leaves(s.Attrs[f.Name], func(leaf any) {
				if _, flag := leaf.(bool); !flag && !IsEmpty(leaf) && !IsUnknown(leaf) {
					secrets = append(secrets, Text(leaf))
				}
			})
		} else if f.Kind.Nested() {
			for i, item := range Items(s.Attrs[f.Name]) {
				secrets = append(secrets, s.Enter(f, i, AsObject(item)).Secrets()...)
			}
		}
	}
	return secrets
}
