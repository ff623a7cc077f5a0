package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Drift is a field that differs from its configuration only because the server's value has changed.
type Drift struct {
	Address string
	// Filled is true if the field cannot change and was unset. The server has then always had the
	// value, and only state was without it.
	Filled bool
}

// Address names the attribute at a path as a scope does, with no index for a single block.
func Address(fields mapping.Fields, path Path) string {
	var steps []string
	single := false
	for _, step := range path {
		if name, isName := step.(string); isName {
			steps, single = append(steps, name), false
			if f := fields.Named(name); f != nil {
				fields, single = f.Fields, f.Kind == mapping.Block
			}
		} else if !single {
			steps = append(steps, fmt.Sprint(step))
		}
	}
	return strings.Join(steps, ".")
}

// Within reports whether an address is another, or lies inside it.
func Within(address, outer string) bool {
	return address == outer || strings.HasPrefix(address, outer+".")
}

// noteDrift records a field that has drifted and has not been edited since.
func (p *planner) noteDrift(s *mapping.Scope, f *mapping.Field, at place) {
	before, drifted := p.private.Before(at.before, f)
	want := f.Meant(s.Attrs[f.Name])
	if !drifted || p.atApply || mapping.IsUnknown(want) {
		return
	}
	filled := f.Unset(before) && f.IsFixed()
	if before == nil && want != nil {
		before = f.Default // the state is older than the field
	}
	unedited := s.Same(f.Exact(), before, want)
	if f.Kind == mapping.Blocks || f.Kind == mapping.NamedBlocks {
		unedited = unedited || blocksKnown(want) && s.SameBlocks(f, before, want)
	}
	if unedited {
		p.Drift = append(p.Drift, Drift{at.before.Address(f.Name), filled})
	}
}

// keep puts state's value in place of the configured one, for a field that is to be left as it is.
// A list keeps state's items, and the configuration still says what is in those that it has.
func (p *planner) keep(s *mapping.Scope, f *mapping.Field, at place) {
	if !slices.Contains(p.kept, at.before.Address(f.Name)) {
		return
	}
	old, want := mapping.Known(at.before.Attrs[f.Name]), mapping.Items(s.Attrs[f.Name])
	if items := mapping.Items(old); f.Kind == mapping.Blocks || f.Kind == mapping.NamedBlocks {
		for i, j := range s.Pair(f, items, want) {
			if j >= 0 {
				items[j] = want[i]
			}
		}
	}
	s.Attrs[f.Name] = old
}

// carryDrift keeps the note of a field's drift until an apply changes the field.
func (p *planner) carryDrift(s *mapping.Scope, f *mapping.Field, at place, changed bool) {
	before, drifted := p.private.Drifted[at.before.Address(f.Name)]
	if !drifted {
		return
	}
	if f.Kind.Nested() {
		changed = !s.SameBlocks(f, at.before.Attrs[f.Name], s.Attrs[f.Name])
	}
	if !changed {
		p.Drifted[s.Address(f.Name)] = before
	}
}
