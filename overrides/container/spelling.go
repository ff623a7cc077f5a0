package container

import (
	"cmp"
	"strings"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// SameVersion takes the start of a version, such as 1.33, for the whole one that GKE picked.
func SameVersion(_ *mapping.Scope, state, config any) bool {
	rest, found := strings.CutPrefix(mapping.Text(state), mapping.Text(config))
	return found && (strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "-"))
}

// KeepVersionAlias leaves "latest" or "-" in state, since no response says what was asked for.
func KeepVersionAlias(s *mapping.Scope, v any) (any, error) {
	if asked := s.Attrs[s.Field.Name]; asked == "latest" || asked == "-" {
		return asked, nil
	}
	return v, nil
}

// SameRangeOrSize takes a size, such as /14, for any address range of that size.
func SameRangeOrSize(_ *mapping.Scope, state, config any) bool {
	size := mapping.Text(config)
	return strings.HasPrefix(size, "/") && strings.HasSuffix(mapping.Text(state), size)
}

// SameSandbox compares sandbox_config blocks, whichever attribute names the kind.
func SameSandbox(_ *mapping.Scope, state, config any) bool {
	kind := func(block any) string {
		return cmp.Or(mapping.Text(mapping.Dig(block, "type")), mapping.Text(mapping.Dig(block, "sandbox_type")))
	}
	return strings.EqualFold(kind(state), kind(config))
}

// AnyIfUnspecified takes an enum's UNSPECIFIED value, which asks for nothing, for whatever GKE has.
func AnyIfUnspecified(_ *mapping.Scope, _, config any) bool {
	return strings.HasSuffix(mapping.Text(config), "_UNSPECIFIED")
}

// InSeconds sends a duration such as 4h in seconds, which is the only unit that the API reads.
func InSeconds(_ *mapping.Scope, v any) (any, error) {
	if mapping.IsEmpty(v) {
		return nil, nil
	}
	duration, err := time.ParseDuration(mapping.Text(v))
	return mapping.Text(duration.Seconds()) + "s", err
}
