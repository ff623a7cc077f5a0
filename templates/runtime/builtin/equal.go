package builtin

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// IgnoreCase treats text as equal whatever its case.
func IgnoreCase(_ *mapping.Scope, state, config any) bool {
	return strings.EqualFold(mapping.Text(state), mapping.Text(config))
}

// SameDuration compares durations, so that 60s equals 1m.
func SameDuration(_ *mapping.Scope, state, config any) bool {
	have, errHave := time.ParseDuration(mapping.Text(state))
	want, errWant := time.ParseDuration(mapping.Text(config))
	return errHave == nil && errWant == nil && have == want
}

// SameLastSegment compares what follows the last slash.
func SameLastSegment(_ *mapping.Scope, state, config any) bool {
	return mapping.LastSegment(mapping.Text(state)) == mapping.LastSegment(mapping.Text(config))
}

// SameRelativePath compares two links without the address of the API that may start them.
func SameRelativePath(s *mapping.Scope, state, config any) bool {
	return s.Conventions().SamePath(mapping.Text(state), mapping.Text(config))
}

// SameLinkOrName is SameRelativePath that also takes a bare name for a link that ends in it.
func SameLinkOrName(s *mapping.Scope, state, config any) bool {
	return mapping.Text(config) == mapping.LastSegment(mapping.Text(state)) || SameRelativePath(s, state, config)
}

// EmptyBlockIsUnset takes a block of empty values for no block. A block that has no fields at all can
// only mean something by being there.
func EmptyBlockIsUnset(s *mapping.Scope, state, config any) bool {
	isMarker := s != nil && s.Field != nil && len(s.Field.Fields) == 0
	if isMarker || len(mapping.Items(state))+len(mapping.Items(config)) != 1 {
		return false
	}
	for _, block := range []any{state, config} {
		for _, v := range mapping.First(block) {
			if !mapping.IsEmpty(v) {
				return false
			}
		}
	}
	return true
}

// EmptyMeans takes empty text for the given value.
func EmptyMeans(value string) mapping.EqualHook {
	return func(_ *mapping.Scope, state, config any) bool {
		return cmp.Or(mapping.Text(state), value) == cmp.Or(mapping.Text(config), value)
	}
}

// SameTime compares instants in any time zone, and times of day with or without a leading zero.
func SameTime(_ *mapping.Scope, state, config any) bool {
	return slices.ContainsFunc([]string{time.RFC3339, "15:04"}, func(layout string) bool {
		have, errHave := time.Parse(layout, mapping.Text(state))
		want, errWant := time.Parse(layout, mapping.Text(config))
		return errHave == nil && errWant == nil && have.Equal(want)
	})
}
