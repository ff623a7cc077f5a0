package builtin

import (
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestOneValueInSeveralSpellings(t *testing.T) {
	const version = "1.33.2-gke.100"
	groups := SameValues("P256 = EC_P256, NONE = OFF =")
	for _, c := range []struct {
		same          mapping.EqualHook
		state, config any
		want          bool
	}{
		{groups, "P256", "EC_P256", true},
		{groups, "EC_P256", "P256", true},
		{groups, "OFF", nil, true},
		{groups, "P256", "OFF", false},
		{groups, "P256", nil, false},

		{AnyValueFor("auto, AUTO"), "10.0.0.0/29", "AUTO", true},
		{AnyValueFor("auto, AUTO"), "auto", "10.0.0.0/29", false},
		{AnyValueFor("auto"), "RUNNING", nil, false},
		{AnyValueFor(""), "RUNNING", nil, true},

		{SameVersion, version, version, true},
		{SameVersion, version, "1.33", true},
		{SameVersion, version, "1.33.2", true},
		{SameVersion, version, "1.3", false},
		{SameVersion, version, "1.33.2-gke.10", false},
		{SameVersion, version, "latest", false},
		{SameVersion, version, nil, false},

		{SameRange, "10.8.0.0/14", "/14", true},
		{SameRange, "10.8.0.0/14", "/4", false},
		{SameRange, "110.8.0.0/14", "10.8.0.0/14", false},
		{SameRange, "10.4.1.0/24", "10.4.1.0", false},
		{SameRange, "10.4.1.0/24", "", false},
		{SameRange, "", "/24", false},
		{SameRange, "10.0.0.2/32", "10.0.0.2", true},
		{SameRange, "2001:db8:0:0:0:0:0:0", "2001:db8::/96", true},
		{SameRange, "2001:db8::/96", "2001:db8::/112", false},
	} {
		check(t, []any{c.state, c.config}, c.want, c.same(nil, c.state, c.config), nil)
	}
}

func TestSpellingsInRequestsAndResponses(t *testing.T) {
	alias := KeepAlias("latest, -")
	for _, c := range []struct {
		convert          mapping.ConvertHook
		written, v, want any
	}{
		{alias, "latest", "1.34.1", "latest"},
		{alias, "-", "1.34.1", "-"},
		{alias, "1.33", "1.34.1", "1.34.1"},
		{alias, nil, "1.34.1", "1.34.1"},
		{alias, "latest", nil, nil},

		{InSeconds, nil, "4h", "14400s"},
		{InSeconds, nil, "1500ms", "1.5s"},
		{InSeconds, nil, "", nil},
		{InSeconds, nil, "soon", failed},

		{ZeroIsUnset, nil, int64(0), nil},
		{ZeroIsUnset, nil, int64(2), int64(2)},
	} {
		s := &mapping.Scope{Attrs: object{"it": c.written}, Field: &mapping.Field{Name: "it"}}
		got, err := c.convert(s, c.v)
		check(t, []any{c.written, c.v}, c.want, got, err)
	}
}
