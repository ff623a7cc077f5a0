package builtin

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

type object = mapping.Object

// failed stands for any error in a table of results.
const failed = "(error)"

func check(t *testing.T, name any, want, got any, err error) {
	t.Helper()
	if err != nil {
		got = failed
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%v (%v):\n%s", name, err, diff)
	}
}

func TestConvert(t *testing.T) {
	resource := &mapping.Resource{ID: "projects/{{project}}/things/{{name}}", Fields: mapping.Fields{{Name: "name", API: "name"}}}
	s := resource.Scope(&mapping.Settings{Values: map[string]string{"project": "p", "region": "r1"}}, object{"name": "n"}).For(&mapping.Field{Default: int64(7)})
	s.Response = object{"name": "projects/p/things/123"}
	for _, c := range []struct {
		hook     mapping.ConvertHook
		in, want any
	}{
		{LastSegment, "a/b/c", "c"},
		{LastSegment, nil, nil},
		{IDFromName, nil, "123"},
		{DefaultIfEmpty, nil, int64(7)},
		{DefaultIfEmpty, json.Number("0"), int64(7)},
		{DefaultIfEmpty, "3", "3"},
		{ResourceID, "n", "projects/p/things/n"},
		{ParseJSON, "", nil},
		{ParseJSON, "[9007199254740993]", []any{json.Number("9007199254740993")}},
		{ParseJSON, "{} x", failed},
		{ParseJSONObject, `{"a": true}`, object{"a": true}},
		{ParseJSONObject, "[]", failed},
		{JSONText, object{"b": json.Number("1"), "a": "é"}, `{"a":"é","b":1}`},
		{JSONText, nil, nil},
	} {
		got, err := c.hook(s, c.in)
		check(t, c.in, c.want, got, err)
	}
	s.Response = nil
	got, err := IDFromName(s, nil)
	check(t, "a name that is only in state", "n", got, err)
}

func TestNormalizeJSON(t *testing.T) {
	for in, want := range map[string]string{
		"": "", "{ broken": "{ broken", "{\r\n \"b\": [1.0, 1e2],\r\n \"a\": 9007199254740993\r\n}": `{"a":9007199254740993,"b":[1,100]}`,
	} {
		check(t, in, want, NormalizeJSON(in), nil)
	}
}

func TestEqual(t *testing.T) {
	none := []any{}
	for _, c := range []struct {
		hook          mapping.EqualHook
		state, config any
		want          bool
	}{
		{IgnoreCase, "Ab", "aB", true},
		{IgnoreCase, "a", "b", false},
		{SameDuration, "60s", "1m", true},
		{SameDuration, "x", "y", false},
		{SameTime, "03:00", "3:00", true},
		{SameTime, "03:00", "03:01", false},
		{SameTime, "", "03:00", false},
		{SameTime, "2030-01-01T00:00:00Z", "2029-12-31T16:00:00.000-08:00", true},
		{SameTime, "2030-01-01T00:00:00Z", "2030-01-01T00:00:00+02:00", false},
		{SameLastSegment, "a/n", "b/n", true},
		{SameLastSegment, "a/n", "a/m", false},
		{SameRelativePath, "https://h/v1/projects/p/n", "projects/p/n", true},
		{SameRelativePath, "projects/p/n", "n", false},
		{SameLinkOrName, "projects/p/n", "n", true},
		{SameLinkOrName, "projects/p/n", "projects/o/n", false},
		{EmptyBlockIsUnset, none, []any{object{"a": false, "b": none}}, true},
		{EmptyBlockIsUnset, []any{object{"a": ""}}, nil, true},
		{EmptyBlockIsUnset, none, []any{object{"a": true}}, false},
		{EmptyBlockIsUnset, []any{object{"a": true}}, []any{object{}}, false},
		{EmptyMeans("d"), "d", nil, true},
		{EmptyMeans("d"), "", "d", true},
		{EmptyMeans("d"), "e", "", false},
	} {
		check(t, []any{c.state, c.config}, c.want, c.hook(nil, c.state, c.config), nil)
	}
}

func TestABlockWithNoFieldsIsNeverUnset(t *testing.T) {
	s := &mapping.Scope{Field: &mapping.Field{Kind: mapping.Block}}
	check(t, "a marker", false, EmptyBlockIsUnset(s, []any{object{}}, nil), nil)
}

func TestValidate(t *testing.T) {
	for _, c := range []struct {
		hook      mapping.ValidateHook
		good, bad []any
	}{
		{OneOf("A", ""), []any{"A", ""}, []any{"a"}},
		{Regexp("b+"), []any{"abba"}, []any{"a"}},
		{IntBetween(-1, 2), []any{int64(-1), int64(2)}, []any{int64(-2), int64(3)}},
		{IntAtLeast(1), []any{int64(1)}, []any{int64(0)}},
		{LengthBetween(1, 2), []any{"a", "éé"}, []any{"", "abc"}},
		{JSON, []any{"", "1", `{"a": []}`}, []any{"{", "1 2"}},
		{Base64, []any{"", "YQ=="}, []any{"YQ", "-_=="}},
		{DNSLabel, []any{"a", "a-1", strings.Repeat("a", 63)}, []any{"", "A", "1a", "a-", "a\n", strings.Repeat("a", 64)}},
	} {
		for _, v := range c.good {
			check(t, v, nil, nil, c.hook(v))
		}
		for _, v := range c.bad {
			check(t, v, failed, nil, c.hook(v))
		}
	}
}

func TestDecoders(t *testing.T) {
	got, err := DeletedIsGone(nil, object{"state": "DELETED"})
	check(t, "deleted", object(nil), got, err)
	got, err = DeletedIsGone(nil, object{"state": "ACTIVE"})
	check(t, "active", object{"state": "ACTIVE"}, got, err)
}

func TestImportName(t *testing.T) {
	run := &lifecycle.Run{Attrs: object{"id": "a/b"}}
	err := ImportName(t.Context(), run)
	check(t, "a name with a slash", "a/b", run.Attrs["name"], err)
}

func TestSleepEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Sleep(3600)(ctx, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestErrors(t *testing.T) {
	missing, refused := &rest.Error{Status: 404}, &rest.Error{Status: 403}
	for _, c := range []struct {
		hook lifecycle.PollHook
		err  error
		want any
	}{
		{Exists, nil, true}, {Exists, missing, false}, {Exists, refused, failed},
		{Absent, nil, false}, {Absent, missing, true}, {Absent, refused, failed},
	} {
		done, err := c.hook(nil, c.err)
		check(t, c.err, c.want, done, err)
	}
	check(t, "picks", []bool{true, false}, []bool{
		TooManyRequests(&rest.Error{Status: 429}), TooManyRequests(refused),
	}, nil)
}
