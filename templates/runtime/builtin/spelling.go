package builtin

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file has the hooks for one value that can be spelt in several ways.

// split cuts an argument that lists values. A value may be empty.
func split(list, separator string) []string {
	values := strings.Split(list, separator)
	for i, value := range values {
		values[i] = strings.TrimSpace(value)
	}
	return values
}

// SameValues takes the values of a group for each other. The groups are written "A = B = C, D = E".
func SameValues(groups string) mapping.EqualHook {
	return func(_ *mapping.Scope, state, config any) bool {
		return slices.ContainsFunc(split(groups, ","), func(group string) bool {
			values := split(group, "=")
			return slices.Contains(values, mapping.Text(state)) && slices.Contains(values, mapping.Text(config))
		})
	}
}

// AnyValueFor accepts whatever the server has while the configuration has one of the listed values,
// such as "auto", which leave the choice to the server.
func AnyValueFor(list string) mapping.EqualHook {
	return func(_ *mapping.Scope, _, config any) bool {
		return slices.Contains(split(list, ","), mapping.Text(config))
	}
}

// SameVersion takes the start of a version, such as 1.33, for the whole one that the server picked.
func SameVersion(_ *mapping.Scope, state, config any) bool {
	rest, found := strings.CutPrefix(mapping.Text(state), mapping.Text(config))
	return found && (rest == "" || rest[0] == '.' || rest[0] == '-')
}

// SameRange compares IP addresses and ranges by value. A size alone, such as /24, is any range of that
// size. An IPv4 address alone is its /32, and an IPv6 address alone is any range that starts with it.
func SameRange(_ *mapping.Scope, state, config any) bool {
	haveStart, haveSize, _ := strings.Cut(mapping.Text(state), "/")
	wantStart, wantSize, _ := strings.Cut(mapping.Text(config), "/")
	have, errHave := netip.ParseAddr(haveStart)
	want, errWant := netip.ParseAddr(wantStart)
	switch {
	case errHave != nil:
		return false
	case errWant != nil:
		return wantStart == "" && wantSize != "" && wantSize == haveSize
	case have.Is4():
		return have == want && cmp.Or(haveSize, "32") == cmp.Or(wantSize, "32")
	}
	return have == want && (haveSize == wantSize || haveSize == "" || wantSize == "")
}

// KeepAlias leaves one of the listed values, such as "latest", in state. The server answers with what
// the alias stood for, which would be a change on every run.
func KeepAlias(list string) mapping.ConvertHook {
	return func(s *mapping.Scope, v any) (any, error) {
		written := s.Attrs[s.Field.Name]
		if v != nil && slices.Contains(split(list, ","), mapping.Text(written)) {
			return written, nil
		}
		return v, nil
	}
}

// InSeconds sends a duration such as 4h as 14400s.
func InSeconds(_ *mapping.Scope, v any) (any, error) {
	if mapping.IsEmpty(v) {
		return nil, nil
	}
	duration, err := time.ParseDuration(mapping.Text(v))
	if err != nil {
		return nil, err
	}
	return mapping.Text(duration.Seconds()) + "s", nil
}

// ZeroIsUnset leaves a 0 out of a request that would otherwise have it.
func ZeroIsUnset(_ *mapping.Scope, v any) (any, error) {
	if mapping.IsEmpty(v) {
		return nil, nil
	}
	return v, nil
}
