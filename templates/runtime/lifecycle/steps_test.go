package lifecycle_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// bodiesOf updates a thing whose fields are never read, and returns the body of each write.
func bodiesOf(t *testing.T, prepare func(*lifecycle.Resource), state, config string, fields ...*mapping.Field) (bodies []string) {
	t.Helper()
	for _, f := range fields {
		f.NoRead = true
	}
	run := served(t, func() string { return `{"name":"a"}` }, func(_, body string) int {
		bodies = append(bodies, body)
		return http.StatusOK
	}, fields...)
	if prepare != nil {
		prepare(run.Resource)
	}
	if err := update(t.Context(), t, run, state, config); err != nil {
		t.Fatal(err)
	}
	return bodies
}

func TestRoutesThatShareAPlaceEachGetARequest(t *testing.T) {
	tags := func(routes ...mapping.Route) *mapping.Field {
		return &mapping.Field{Name: "tags", API: "tags", Kind: mapping.List, Elem: mapping.String, Set: true, Update: routes}
	}
	routed := func(name, place string) *mapping.Field {
		f := text(name)
		f.Update = []mapping.Route{{Call: "put", As: place}}
		return f
	}
	for name, c := range map[string]struct {
		fields []*mapping.Field
		want   []string
	}{
		"one field, one place": {
			[]*mapping.Field{tags(mapping.Route{Call: "put", As: "tags", Send: mapping.Union}, mapping.Route{Call: "put", As: "tags"})},
			[]string{`{"tags":["old","new"]}`, `{"tags":["new"]}`},
		},
		"one field, two places": {
			[]*mapping.Field{tags(mapping.Route{Call: "put", As: "add", Send: mapping.Added}, mapping.Route{Call: "put", As: "cut", Send: mapping.Removed})},
			[]string{`{"add":["new"],"cut":["old"]}`},
		},
		"two fields, one place":     {[]*mapping.Field{routed("x", "value"), routed("y", "value")}, []string{`{"value":"1"}`, `{"value":"2"}`}},
		"a place inside another":    {[]*mapping.Field{routed("x", "a"), routed("y", "a.b")}, []string{`{"a":"1"}`, `{"a":{"b":"2"}}`}},
		"places beside one another": {[]*mapping.Field{routed("x", "a.x"), routed("y", "a.y")}, []string{`{"a":{"x":"1","y":"2"}}`}},
	} {
		got := bodiesOf(t, nil, `"tags":["old"]`, `"tags":["new"],"x":"1","y":"2"`, c.fields...)
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestHookCarriesWhatNoRequestDoes(t *testing.T) {
	carry := func(_ context.Context, run *lifecycle.Run) error {
		run.Request.AddQuery("updateMask", "key")
		mapping.AsObject(run.Request.Body)["key"] = run.Attrs["key"]
		return nil
	}
	send := func(ctx context.Context, run *lifecycle.Run) error {
		_, err := run.Send(ctx, http.MethodPost, "rekey", mapping.Object{"key": run.Attrs["key"]})
		return err
	}
	idle := func(context.Context, *lifecycle.Run) error { return nil }
	masked := []*lifecycle.Call{{Name: "update", Method: http.MethodPatch, Path: "things/a", Main: true, Mask: true, Always: true}}
	for name, c := range map[string]struct {
		calls []*lifecycle.Call
		hooks lifecycle.Hooks
		want  []string
	}{
		"before the update":         {masked, lifecycle.Hooks{PreUpdate: carry}, []string{`{"key":"new"}`}},
		"after the update":          {masked, lifecycle.Hooks{PostUpdate: send}, []string{`{"key":"new"}`}},
		"with no update of its own": {nil, lifecycle.Hooks{PostUpdate: send}, []string{`{"key":"new"}`}},
		"a mask is never left out":  {masked, lifecycle.Hooks{PreUpdate: idle}, nil},
	} {
		prepare := func(res *lifecycle.Resource) { res.Calls, res.Hooks = c.calls, c.hooks }
		if diff := cmp.Diff(c.want, bodiesOf(t, prepare, `"key":"old"`, `"key":"new"`, text("key"))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestProtoJSONHasNoNullInAMap(t *testing.T) {
	prepare := func(res *lifecycle.Resource) {
		res.Product.ProtoJSON = true
		res.Calls = []*lifecycle.Call{{Name: "update", Method: http.MethodPatch, Path: "things/a", Main: true}}
	}
	labels := mapping.Field{Name: "labels", API: "labels", Kind: mapping.Map}
	top := labels
	top.Call = "update"
	spec := &mapping.Field{Name: "spec", API: "spec", Kind: mapping.Block, Call: "update", Fields: mapping.Fields{&labels, text("note")}}
	ports := &mapping.Field{
		Name: "ports", API: "ports", Kind: mapping.NamedBlocks, Set: true, KeyedBy: []string{"key"}, Call: "update",
		Fields: mapping.Fields{{Name: "key", Kind: mapping.String}, text("note")},
	}
	got := bodiesOf(t, prepare,
		`"labels":{"a":"1","b":"2"},"spec":[{"labels":{"a":"1","b":"2"},"note":"n"}],"ports":[{"key":"a","note":"n"},{"key":"b"}]`,
		`"labels":{"a":"1"},"spec":[{"labels":{"a":"1"}}],"ports":[{"key":"a"}]`, &top, spec, ports)
	want := []string{`{"labels":{"a":"1"},"ports":{"a":{}},"spec":{"labels":{"a":"1"},"note":null}}`}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("bodies (-want +got):\n%s", diff)
	}
}
