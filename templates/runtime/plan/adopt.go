package plan

import (
	"fmt"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file finds the differences that change only state: the object needs no request for them.

// adopts reports whether state should take the configured value after an import, because the API cannot
// say what the object was created with.
func (p *planner) adopts(s *mapping.Scope, f *mapping.Field, old any) bool {
	if !p.private.Imported {
		return false
	}
	neverRead := f.ReadPath() == "" && f.EntryOf == nil || s.Fields.HasTwin(f)
	notKnown := f.Unset(old) || f.GuessedOnImport
	if f.CreateOnly || f.IsFixed() && neverRead && notKnown {
		return true
	}
	// A number that the server owns may have grown since the configuration was written. A number above
	// the server's is a deliberate resize, so it is sent.
	have, _ := old.(int64)
	want, _ := s.Attrs[f.Name].(int64)
	return s.IsServerOwned(f) && want <= have
}

// serverHoldsAlready reports whether a create-only field has been edited to what the object holds anyway,
// such as the image that a family's name stood for.
func (p *planner) serverHoldsAlready(s *mapping.Scope, f *mapping.Field, at place) bool {
	want := s.Attrs[f.Name]
	if !f.CreateOnly || f.Unset(want) || at.added {
		return false
	}
	live := p.private.LiveValue(at.before, f)
	return live != nil && s.Same(f, live, want)
}

func (p *planner) warnOfAdoption(s *mapping.Scope, f *mapping.Field, old any) {
	finding := "differs from the imported object"
	if f.Unset(old) {
		finding = "cannot be read from the imported object, which may not have it"
	}
	p.Warnings = append(p.Warnings, fmt.Sprintf(
		"%s %s. State takes the configured value, and the object stays as it is.", s.Address(f.Name), finding))
}
