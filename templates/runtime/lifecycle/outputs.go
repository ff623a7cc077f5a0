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

// remember notes the outputs in a write's answer. An answer that is not the object has none.
func (r *Run) remember(object mapping.Object, created bool) {
	res := r.Resource
	if len(object) == 0 {
		return
	}
	// A decoder may edit both the attributes and the object.
	s := res.Mapping.Scope(r.Provider.Settings, mapping.AsObject(mapping.Known(r.Attrs)))
	object = mapping.AsObject(mapping.Known(object))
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
			readable.NoRead = f.NoRead && !anyField(mapping.Fields{f}, func(f *mapping.Field) bool { return f.Output || f.Computed })
			readable.Fields = withUnreadOutputs(f.Fields)
			table[i] = &readable
		}
	}
	return table
}

// keepUnreturned fills the outputs that a read has left out with what a write's answer or state has.
// The memo lists those that are not marked sensitive, so that later reads keep them too.
func (r *Run) keepUnreturned(read mapping.Object) {
	r.Memo.Unreturned = r.fillOutputs(read, false)
}

// keepAnswered puts the outputs of the writes' answers in the attributes, when there is no read to go by.
func (r *Run) keepAnswered() {
	for _, path := range r.fillOutputs(r.Attrs, true) {
		if !slices.Contains(r.Memo.Unreturned, path) {
			r.Memo.Unreturned = append(r.Memo.Unreturned, path)
		}
	}
}

// fillOutputs returns the paths that it has filled.
func (r *Run) fillOutputs(read mapping.Object, unread bool) []string {
	k := keeper{known: r.Memo.Unreturned, unread: unread}
	s := r.Resource.Mapping.Scope(r.Provider.Settings, read)
	for _, answer := range slices.Backward(r.answers) {
		k.fresh, k.any = true, answer.final
		k.fill(s, answer.attrs, "")
	}
	k.fresh, k.any = false, false
	k.fill(s, r.Attrs, "")
	k.fill(s, r.Prior, "")
	return k.kept
}

type keeper struct {
	// known has the paths that earlier reads left out, and kept those that this one has.
	known, kept []string
	// unread is true if nothing was read, so that whatever a write shows is newer.
	unread bool
	// fresh is true while filling from a write's answer, and any if every output in that counts.
	fresh, any bool
	// filled has the addresses that an answer has filled, which a later answer may fill again.
	filled []string
}

func (k *keeper) fill(s *mapping.Scope, from mapping.Object, prefix string) {
	for _, f := range s.Fields {
		had := from[f.Name]
		if withheld(had) {
			continue
		}
		path, address := prefix+f.Name, s.Address(f.Name)
		missing := withheld(s.Attrs[f.Name]) || k.fresh && f.Output && (f.NoRead || k.unread || slices.Contains(k.filled, address))
		if missing && k.keeps(f, path) && !s.UsesTwin(f) {
			s.Attrs[f.Name], k.filled = had, append(k.filled, address)
			if !slices.Contains(k.kept, path) {
				k.kept = append(k.kept, path)
			}
			continue
		}
		if !f.Kind.Nested() {
			continue
		}
		items, earlier := mapping.Items(s.Attrs[f.Name]), mapping.Items(had)
		for i, j := range s.PairRead(f, items, earlier) {
			if item := mapping.AsObject(items[i]); item != nil && j >= 0 {
				k.fill(s.Enter(f, i, item), mapping.AsObject(earlier[j]), path+".")
			}
		}
	}
}

// keeps reports whether a field that a read has left out keeps its value.
func (k *keeper) keeps(f *mapping.Field, path string) bool {
	secret := f.Sensitive || f.NoRead
	switch {
	case f.API == "" || f.Echo || f.OwnKeys:
		return false
	case slices.Contains(k.known, path), f.Output && secret:
		return true
	case f.Computed:
		return k.fresh && secret
	}
	// Servers leave out false and 0, so a missing flag or count has only changed.
	return f.Output && k.any && (f.Kind == mapping.String || f.Kind >= mapping.Map)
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
