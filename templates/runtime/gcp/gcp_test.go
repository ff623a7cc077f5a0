package gcp

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/builtin"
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

func scope(values map[string]string, attrs object) *mapping.Scope {
	settings := NewSettings()
	settings.Values = values
	return new(mapping.Resource).Scope(settings, attrs)
}

func TestPlaceholders(t *testing.T) {
	const template = "{{project}} {{region}} {{zone}} {{location}}"
	provider := map[string]string{"project": "p", "zone": "eu-west1-b"}
	for want, attrs := range map[string]object{
		"p eu-west1 eu-west1-b ":  {},
		"o us-east1 us-east1-c l": {"project": "o", "zone": "https://h/zones/us-east1-c", "location": "l"},
		"p asia1 eu-west1-b ":     {"region": "regions/asia1"},
	} {
		check(t, attrs, want, scope(provider, attrs).Render(template), nil)
	}
	check(t, "a location", "eu-west1-b", scope(provider, nil).Setting("location"), nil)
}

func TestLinks(t *testing.T) {
	s := scope(map[string]string{"project": "p", "region": "r1"}, object{})
	global, regional := FullPath("projects/{{project}}/global/networks"), FullPath("projects/{{project}}/regions/{{region}}/routers")
	zonal := FullPath("projects/{{project}}/zones/{{zone}}/disks")
	for _, c := range []struct {
		hook     mapping.ConvertHook
		in, want any
	}{
		{LinkV1, []any{"https://h/compute/beta/projects/p"}, []any{"https://h/compute/v1/projects/p"}},
		{global, "n", "projects/p/global/networks/n"},
		{global, "", ""},
		{global, []any{"global/networks/n", "https://h/compute/v1/projects/o/global/networks/n"}, []any{"projects/p/global/networks/n", "projects/o/global/networks/n"}},
		{regional, "n", "projects/p/regions/r1/routers/n"},
		{regional, "locations/r2/routers/n", "projects/p/regions/r2/routers/n"},
		{regional, "projects/o/locations/r2/routers/n", "projects/o/regions/r2/routers/n"},
		{zonal, "zones/z/disks/n", "projects/p/zones/z/disks/n"},
		{zonal, "n", failed},
	} {
		got, err := c.hook(s, c.in)
		check(t, c.in, c.want, got, err)
	}
}

func TestSameLinks(t *testing.T) {
	s := scope(map[string]string{"project": "p"}, object{})
	link := &mapping.Field{Kind: mapping.String, Link: "projects/{{project}}/keys"}
	sameLink := func(s *mapping.Scope, state, config any) bool { return s.Same(link, state, config) }
	for _, c := range []struct {
		hook          mapping.EqualHook
		state, config string
		want          bool
	}{
		{IgnoreProjectNumber, "projects/12/keys/k", "projects/p/keys/k", true},
		{IgnoreProjectNumber, "projects/12/keys/k", "projects/p/keys/j", false},
		{IgnoreProjectNumber, "projects/12", "projects/13", false},
		{IgnoreProjectNumber, "projects/o", "projects/p", false},
		{builtin.SameRelativePath, "https://h/v1/projects/p/n", "https://g/beta/projects/p/n", true},
		{builtin.SameRelativePath, "https://h/v1/projects/p/n", "p/n", false},
		{sameLink, "projects/12/keys/k", "k", true},
		{sameLink, "projects/12/keys/k", "projects/o/keys/k", false},
		{sameLink, "projects/o/keys/k", "k", false},
	} {
		check(t, c.state+" "+c.config, c.want, c.hook(s, c.state, c.config), nil)
	}
}

func TestNameToSelfLink(t *testing.T) {
	s := (&mapping.Resource{Fields: mapping.Fields{{Name: "self_link", API: "selfLink"}}}).Scope(nil, object{"name": "n"})
	got, err := NameToSelfLink(s, object{"name": "a/b/n"})
	check(t, "long name", object{"name": "n", "selfLink": "a/b/n"}, got, err)
	check(t, "attributes", object{"name": "n", "self_link": "a/b/n"}, s.Attrs, nil)
}

func TestRequests(t *testing.T) {
	check(t, "concurrent edits", []bool{true, false}, []bool{
		ConcurrentEdit(&rest.Error{Status: 409, Message: "Too many concurrent edits"}),
		ConcurrentEdit(&rest.Error{Status: 409, Message: "It exists"}),
	}, nil)
	req := &rest.Request{URL: "https://h/v1/projects/other/keys/k", Settings: map[string]string{"project": "p"}}
	ChargeProjectInPath(req)
	check(t, "the project to charge", "other", req.Settings["project"], nil)
}

func TestImport(t *testing.T) {
	for _, c := range []struct {
		hook lifecycle.StepHook
		id   string
		want any
	}{
		{ImportProjectAndName, "a/b", object{"name": "a/b"}},
		{ImportProjectAndName, "p a/b", object{"project": "p", "name": "a/b"}},
		{ImportProjectAndName, "projects/p/groups/1", object{"project": "p", "name": "projects/p/groups/1"}},
		{ImportProjectAndName, "p a b", failed},
		{ImportNameWithProject, "projects/p/a", object{"project": "p", "name": "projects/p/a"}},
		{ImportNameWithProject, "a", failed},
	} {
		run := &lifecycle.Run{Attrs: object{"id": c.id}}
		err := c.hook(t.Context(), run)
		delete(run.Attrs, "id")
		check(t, c.id, c.want, run.Attrs, err)
	}
}

func TestPollers(t *testing.T) {
	const named = "projects/1/locations/eu/operations/o"
	for _, c := range []struct {
		hook           lifecycle.PollerHook
		base, endpoint string
		operation      object
		want           string
	}{
		{ComputeOperation, "https://h/", "", object{"name": "o"}, "https://h/projects/p/global/operations/o"},
		{ComputeOperation, "https://h/", "", object{"name": "o", "zone": "x/zones/z"}, "https://h/projects/p/zones/z/operations/o"},
		{ComputeOperation, "https://h/", "", object{"name": "o", "region": "x/regions/r"}, "https://h/projects/p/regions/r/operations/o"},
		{ComputeOperation, "https://h/", "", object{"name": "o", "selfLink": "https://h/locations/global/operations/o"}, "https://h/locations/global/operations/o?parentId=folders%2F1"},
		{ComputeOperation, "https://h/", "", object{"name": "o", "selfLink": "https://g/projects/host/global/operations/o"}, "https://h/projects/host/global/operations/o"},
		{ComputeOperation, "https://h/", "", object{"name": "o", "selfLink": "https://g/folders/2/global/operations/o"}, "https://h/folders/2/global/operations/o"},
		{ComputeOperation, "https://h/", "", object{"name": "o", "zone": "z", "selfLink": "https://g/organizations/3/zones/z/operations/o"}, "https://h/organizations/3/zones/z/operations/o"},
		{LocatedOperation, "https://{{region}}-h/", "", object{"name": named}, "https://eu-h/" + named},
		{LocatedOperation, "https://{{location}}-h/", "", object{"name": named}, "https://eu-h/" + named},
		{LocatedOperation, "https://{{region}}-h/", "", object{"name": "projects/1/operations/o"}, "https://us-h/projects/1/operations/o"},
		{LocatedOperation, "https://{{region}}-h/", "", object{"name": "locations/a.example/operations/o"}, failed},
		{PrefixedOperation(""), "https://h/", "", object{"name": named}, "https://eu-h/" + named},
		{PrefixedOperation("eu"), "https://h/", "", object{"name": named}, "https://h/" + named},
		{PrefixedOperation(""), "https://h/", "http://127.0.0.1/", object{"name": named}, "http://127.0.0.1/" + named},
		{BucketOperation, "https://h/", "", object{"name": "projects/_/buckets/k/operations/o"}, "https://h/b/k/operations/o"},
		{BucketOperation, "https://h/", "", object{"name": "o"}, failed},
	} {
		got, err := c.hook(&lifecycle.Run{
			Provider: &lifecycle.Provider{Settings: NewSettings(), Endpoints: map[string]string{"": c.endpoint}},
			Resource: &lifecycle.Resource{Product: &lifecycle.Product{BaseURL: c.base}, Mapping: &mapping.Resource{}},
			Attrs:    object{"project": "p", "region": "us", "parent": "folders/1"},
		}, c.operation)
		check(t, c.operation, c.want, got, err)
	}
}
