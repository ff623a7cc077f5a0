package api

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Pos is a place in a file. Line and Column count from 1.
type Pos struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (p Pos) String() string {
	return fmt.Sprintf("%s:%d:%d", p.File, max(p.Line, 1), max(p.Column, 1))
}

// Severity says whether a diagnostic stops generation.
type Severity string

// An Error stops generation. A Warning fails only `validate --strict`.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is one problem in a definition.
type Diagnostic struct {
	Pos
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
}

func (d Diagnostic) String() string {
	return fmt.Sprintf("%s: %s: %s", d.Pos, d.Severity, d.Message)
}

// Diagnostics gathers problems so that one run can report them all.
type Diagnostics []Diagnostic

// Errorf adds an error.
func (ds *Diagnostics) Errorf(pos Pos, format string, args ...any) {
	*ds = append(*ds, Diagnostic{pos, Error, fmt.Sprintf(format, args...)})
}

// Warnf adds a warning.
func (ds *Diagnostics) Warnf(pos Pos, format string, args ...any) {
	*ds = append(*ds, Diagnostic{pos, Warning, fmt.Sprintf(format, args...)})
}

// Count returns how many diagnostics have the given severity.
func (ds Diagnostics) Count(severity Severity) int {
	n := 0
	for _, d := range ds {
		if d.Severity == severity {
			n++
		}
	}
	return n
}

// HasErrors reports whether any diagnostic stops generation.
func (ds Diagnostics) HasErrors() bool { return ds.Count(Error) > 0 }

// Err returns the errors among the diagnostics as one error, or nil if there are none.
func (ds Diagnostics) Err() error {
	var errs []error
	for _, d := range ds.Sorted() {
		if d.Severity == Error {
			errs = append(errs, fmt.Errorf("%s: %s", d.Pos, d.Message))
		}
	}
	return errors.Join(errs...)
}

// Sorted returns the diagnostics in file order, without the repeats that come from checking a
// definition once for each version.
func (ds Diagnostics) Sorted() Diagnostics {
	sorted := slices.Clone(ds)
	slices.SortFunc(sorted, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Column, b.Column), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(sorted)
}
