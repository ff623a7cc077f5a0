package lifecycle_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// served returns a run for a thing with more fields. write gives the status of each request but a read.
func served(t *testing.T, read func() string, write func(call, body string) int, fields ...*mapping.Field) *lifecycle.Run {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.Method != http.MethodGet {
			w.WriteHeader(write(path.Base(r.URL.Path), string(body)))
		} else if object := read(); object != "" {
			_, _ = fmt.Fprint(w, object)
		} else {
			w.WriteHeader(http.StatusNotFound)
		}
	}))
	t.Cleanup(server.Close)
	run := thingRun(t, nil, nil)
	run.Resource.Product.BaseURL = server.URL + "/"
	run.Resource.Mapping.Fields = append(run.Resource.Mapping.Fields, fields...)
	for _, name := range []string{"stop", "put", "start"} {
		run.Resource.Calls = append(run.Resource.Calls, &lifecycle.Call{Name: name, Method: "POST", Path: name})
	}
	return run
}

func attrs(t *testing.T, source string) (out mapping.Object) {
	t.Helper()
	if err := json.Unmarshal([]byte(`{"id":"things/a","name":"a",`+source+`}`), &out); err != nil {
		t.Fatal(err)
	}
	return out
}

// update refreshes a state, and plans and applies a configuration.
func update(ctx context.Context, t *testing.T, run *lifecycle.Run, state, config string) error {
	t.Helper()
	run.Attrs = attrs(t, state)
	if err := run.Read(ctx); err != nil {
		t.Fatal(err)
	}
	change, err := run.Resource.Plan(nil, run.Attrs, attrs(t, config), run.Private)
	if err != nil {
		t.Fatal(err)
	}
	run.Prior, run.Attrs, run.Private.Writing = run.Attrs, change.Planned, change.Writing
	return run.Update(ctx)
}

func text(name string) *mapping.Field {
	return &mapping.Field{Name: name, API: name, Kind: mapping.String}
}

func TestBlockSentWholeKeepsWhatIsTheServers(t *testing.T) {
	for name, carrier := range map[string]mapping.Field{"as in a create": {Call: "put"}, "by a route": {Update: []mapping.Route{{Call: "put", As: "spec"}}}} {
		carrier.Name, carrier.API, carrier.Kind = "spec", "spec", mapping.Block
		carrier.Fields = mapping.Fields{
			text("note"),
			{Name: "size", API: "size", Kind: mapping.Int, ServerOwned: []mapping.Condition{{}}},
			{Name: "tags", API: "tags", Kind: mapping.Map, ServerKeys: []mapping.ServerKey{{Key: "auto"}}},
		}
		for size, want := range map[int]int{1: 4, 2: 2} {
			sent := `{"spec":{"size":4,"tags":{"auto":"on"}}}`
			held := func() string { return `{"name":"a",` + sent[1:] }
			run := served(t, held,
				func(_, body string) int { sent = body; return http.StatusOK }, &carrier)
			err := update(t.Context(), t, run, `"spec":[{"size":1}]`, fmt.Sprintf(`"spec":[{"size":%d,"note":"n"}]`, size))
			if want := fmt.Sprintf(`{"spec":{"note":"n","size":%d,"tags":{"auto":"on"}}}`, want); err != nil || sent != want {
				t.Errorf("%s: error %v, sent %s, want %s", name, err, sent, want)
			}
			if got := mapping.Text(mapping.Dig(run.Attrs, "spec.size")); got != fmt.Sprint(size) {
				t.Errorf("%s: state has the size %s, want %d", name, got, size)
			}
		}
	}
}

func TestItemAddedByAFailedUpdateKeepsWhatCannotBeRead(t *testing.T) {
	const config = `"disks":[{"source":"a","key":"k"},{"source":"b","key":"k"}]`
	disks := ""
	run := served(t, func() string { return `{"name":"a","disks":[` + disks + `]}` }, func(_, _ string) int {
		if disks != "" {
			return http.StatusForbidden
		}
		disks = `{"source":"a"}`
		return http.StatusOK
	}, &mapping.Field{
		Name: "disks", API: "disks", Kind: mapping.Blocks, KeyedBy: []string{"source"},
		Update: []mapping.Route{{Call: "put", As: ".", Send: mapping.Added, Each: true}},
		Fields: mapping.Fields{text("source"), {Name: "key", API: "key", Kind: mapping.String, NoRead: true, ForceNew: true}},
	})
	if err := update(t.Context(), t, run, `"disks":[]`, config); err == nil {
		t.Fatal("the update succeeded")
	}
	if diff := cmp.Diff([]any{mapping.Object{"source": "a", "key": "k"}}, run.Attrs["disks"]); diff != "" {
		t.Error(diff)
	}
	if next, _ := run.Resource.Plan(nil, run.Attrs, attrs(t, config), run.Private); !next.Changed || len(next.Replace) > 0 {
		t.Errorf("changed %v, replace %v", next.Changed, next.Replace)
	}
}

func TestInterruptedPauseEndsInAStart(t *testing.T) {
	for _, during := range []string{"stop", "put", "start"} {
		ctx, cancel := context.WithCancel(t.Context())
		last, field := "", text("type")
		field.Update = []mapping.Route{{Call: "put", As: "type", Paused: true}}
		run := served(t, func() string { return `{"name":"a","type":"x"}` }, func(call, _ string) int { last = call; return http.StatusOK }, field)
		run.Resource.Pause = &lifecycle.Pause{Stop: "stop", Start: "start"}
		for _, call := range run.Resource.Calls {
			if call.Name == during {
				call.PreRequest = func(context.Context, *lifecycle.Run) error { cancel(); return nil }
			}
		}
		if err := update(ctx, t, run, `"type":"x"`, `"type":"y"`); err == nil || last != "start" {
			t.Errorf("during %s: error %v, last call %q", during, err, last)
		}
		cancel()
	}
}

func TestAddingAnItemRemovesNoOther(t *testing.T) {
	note := text("note")
	note.Update = []mapping.Route{{Call: "start", As: "note"}}
	pools := &mapping.Field{
		Name: "pools", API: "pools", Kind: mapping.Blocks, KeyedBy: []string{"key"},
		Update: []mapping.Route{{Call: "stop", Send: mapping.Removed, Each: true}, {Call: "put", As: ".", Send: mapping.Added, Each: true}},
		Fields: mapping.Fields{text("key"), {Name: "spec", API: "spec", Kind: mapping.Block, Fields: mapping.Fields{
			note, {Name: "tags", API: "tags", Kind: mapping.Map, ServerKeys: []mapping.ServerKey{{Key: "auto"}}},
		}}},
	}
	for value, want := range map[string][]string{"x": {`put {"key":"b"}`}, "y": {`put {"key":"b"}`, `start {"note":"y"}`}} {
		var sent []string
		held := func() string {
			if sent == nil {
				return `{"name":"a","pools":[{"key":"a","spec":{"note":"x","tags":{"auto":"on"}}}]}`
			}
			return `{"name":"a","pools":[{"key":"a","spec":{"note":"` + value + `","tags":{"auto":"on"}}},{"key":"b"}]}`
		}
		run := served(t, held,
			func(call, body string) int { sent = append(sent, call+" "+body); return http.StatusOK }, pools)
		err := update(t.Context(), t, run, `"pools":[]`, `"pools":[{"key":"a","spec":[{"note":"`+value+`"}]},{"key":"b"}]`)
		if diff := cmp.Diff(want, sent); err != nil || diff != "" {
			t.Errorf("%s: error %v\n%s", value, err, diff)
		}
	}
}
