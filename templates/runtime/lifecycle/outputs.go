package lifecycle

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file keeps the values that a server shows only in its answer to a write, such as a new key.

// answer is the object that a write has answered with, as attributes.
type answer struct {
	attrs mapping.Object
	// final is true for a create's answer about an object that is ready. Any output in that may be
	// shown only once. In other answers only secrets are, and the rest is progress.
	final bool
}

// noteAnswer notes the outputs in a write's answer. An answer that is not the object has none.
func (r *Run) noteAnswer(object mapping.Object, created bool) {
	res := r.Resource
	if len(object) == 0 {
		return
	}
	// A decoder may edit both the attributes and the object.
	s := res.Mapping.Scope(r.Provider.Settings, mapping.Copy(r.Attrs))
	object = mapping.Copy(object)
	ready := res.Ready == nil || res.Ready.settled(object)
	if decoder := res.Mapping.Decoder; decoder != nil {
		var err error
		if object, err = decoder(s, object); err != nil || object == nil {
			return
		}
	}
	if _, err := r.namedIn(object); err != nil {
		return
	}
	s.Fields = withUnreadOutputs(s.Fields)
	if attrs, err := s.Flatten(object); err == nil {
		r.answers = slices.Insert(r.answers, 0, answer{attrs, created && ready})
	}
}

// withUnreadOutputs returns a table that also reads the outputs which have ignore_read.
func withUnreadOutputs(fields mapping.Fields) mapping.Fields {
	table := slices.Clone(fields)
	for i, f := range fields {
		if f.Kind.Nested() || f.NoRead && (f.Output || f.Computed) {
			readable := *f
			hasOutputs := anyField(mapping.Fields{f}, func(f *mapping.Field) bool { return f.Output || f.Computed })
			readable.NoRead = f.NoRead && !hasOutputs
			readable.Fields = withUnreadOutputs(f.Fields)
			table[i] = &readable
		}
	}
	return table
}

// keepUnreturned fills the outputs that a read has left out with what a write's answer or state has.
// Private state lists those that are not marked sensitive, so that later reads keep them too.
func (r *Run) keepUnreturned(read mapping.Object) {
	r.Private.Unreturned = r.fillOutputs(read, false)
}

// keepAnswered puts the outputs of the writes' answers in the attributes, when there is no read to go by.
func (r *Run) keepAnswered() {
	for _, path := range r.fillOutputs(r.Attrs, true) {
		if !slices.Contains(r.Private.Unreturned, path) {
			r.Private.Unreturned = append(r.Private.Unreturned, path)
		}
	}
}

// fillOutputs gives each output that some attributes lack its value from the writes' answers, the newest
// last, or else from state. It returns the paths that it has filled.
func (r *Run) fillOutputs(attrs mapping.Object, nothingRead bool) []string {
	filler := outputFiller{unreturned: r.Private.Unreturned, nothingRead: nothingRead}
	s := r.Resource.Mapping.Scope(r.Provider.Settings, attrs)
	for _, answer := range slices.Backward(r.answers) {
		source := updateAnswer
		if answer.final {
			source = finalAnswer
		}
		filler.fill(s, answer.attrs, source, "")
	}
	filler.fill(s, r.Attrs, storedState, "")
	filler.fill(s, r.Prior, storedState, "")
	return filler.filledPaths
}

// outputSource is where a value for an output comes from.
type outputSource int

const (
	storedState  outputSource = iota
	updateAnswer              // any answer to a write but a final one
	finalAnswer
)

type outputFiller struct {
	// unreturned has the paths that earlier reads have left out.
	unreturned []string
	// nothingRead is true if the attributes are not from a read, so that whatever a write shows is newer.
	nothingRead bool
	// filledPaths have no list indexes, and filledAddresses do.
	filledPaths, filledAddresses []string
}

func (o *outputFiller) fill(s *mapping.Scope, from mapping.Object, source outputSource, prefix string) {
	for _, f := range s.Fields {
		value := from[f.Name]
		if withheld(value) {
			continue
		}
		path, address := prefix+f.Name, s.Address(f.Name)
		notFromRead := f.NoRead || o.nothingRead || slices.Contains(o.filledAddresses, address)
		outdated := source != storedState && f.Output && notFromRead
		if (withheld(s.Attrs[f.Name]) || outdated) && o.keeps(f, path, source) && !s.UsesTwin(f) {
			s.Attrs[f.Name] = value
			o.filledAddresses = append(o.filledAddresses, address)
			if !slices.Contains(o.filledPaths, path) {
				o.filledPaths = append(o.filledPaths, path)
			}
			continue
		}
		if !f.Kind.Nested() {
			continue
		}
		items, earlier := mapping.Items(s.Attrs[f.Name]), mapping.Items(value)
		for i, j := range s.PairRead(f, items, earlier) {
			if item := mapping.AsObject(items[i]); item != nil && j >= 0 {
				o.fill(s.Enter(f, i, item), mapping.AsObject(earlier[j]), source, path+".")
			}
		}
	}
}

// keeps reports whether a field that a read has left out takes its value from a source.
func (o *outputFiller) keeps(f *mapping.Field, path string, source outputSource) bool {
	secret := f.Sensitive || f.NoRead
	switch {
	case f.API == "" || f.Echo || f.OwnKeys:
		return false
	case slices.Contains(o.unreturned, path), f.Output && secret:
		return true
	case f.Computed:
		return source != storedState && secret
	}
	// Servers leave out false and 0, so a missing flag or count has only changed.
	return f.Output && source == finalAnswer && (f.Kind == mapping.String || f.Kind >= mapping.Map)
}

// withheld reports whether a value is missing, or masked as a secret is in a read.
func withheld(v any) bool {
	text, _ := v.(string)
	return mapping.IsEmpty(v) || strings.Contains(text, "***") || strings.EqualFold(strings.Trim(text, "<>[]()_"), "redacted")
}

// missingSecrets lists the outputs that may be shown only once, and that state lacks.
func missingSecrets(s *mapping.Scope) []string {
	var missing []string
	for _, f := range s.Fields {
		if f.Output && f.API != "" && (f.Sensitive || f.NoRead) && withheld(s.Attrs[f.Name]) {
			missing = append(missing, s.Address(f.Name))
		} else if f.Kind.Nested() {
			for i, item := range mapping.Items(s.Attrs[f.Name]) {
				missing = append(missing, missingSecrets(s.Enter(f, i, mapping.AsObject(item)))...)
			}
		}
	}
	return missing
}
