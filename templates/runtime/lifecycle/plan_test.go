package lifecycle_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

var edit = []mapping.Route{{Call: "edit", As: "x"}}

var machine = &lifecycle.Resource{
	Calls: []*lifecycle.Call{{Name: "edit"}},
	Hooks: lifecycle.Hooks{Plan: []lifecycle.PlanHook{builtin.OnlyGrows("disk.size")}},
	Mapping: &mapping.Resource{Fields: mapping.Fields{
		{Name: "note", API: "note", Kind: mapping.String, Update: edit},
		{Name: "kind", API: "kind", Kind: mapping.String, ForceNew: true},
		{Name: "lock", API: "lock", Kind: mapping.String, Update: []mapping.Route{{Call: "edit", As: "x", CannotClear: true}}},
		{Name: "chip", API: "chip", Kind: mapping.String, Computed: true, ClearOnRemoval: true, Update: edit},
		{Name: "image", API: "image", Kind: mapping.String, CreateOnly: true, ForceNew: true},
		{Name: "seed", API: "seed", Kind: mapping.String, NoRead: true, ForceNew: true},
		{Name: "disk", API: "disk", Kind: mapping.Block, Fields: mapping.Fields{{Name: "size", API: "size", Kind: mapping.Int, Update: edit}}},
		{Name: "cards", API: "cards", Kind: mapping.Blocks, ForceNew: true, Fields: mapping.Fields{
			{Name: "slot", API: "slot", Kind: mapping.Int, ForceNew: true},
			{Name: "alias", API: "alias", Kind: mapping.String, Update: edit},
		}},
	}},
}

// story takes one object through applies and refreshes, with no requests.
type story struct {
	t       *testing.T
	state   mapping.Object
	private mapping.PrivateState
}

// read turns the server's JSON, written without its outer braces, into attributes.
func (s *story) read(source string, prior mapping.Object) (response, attrs mapping.Object) {
	s.t.Helper()
	if err := json.Unmarshal([]byte("{"+strings.ReplaceAll(source, "'", `"`)+"}"), &response); err != nil {
		s.t.Fatal(err)
	}
	attrs, err := machine.Mapping.Scope(nil, prior).Flatten(response)
	if err != nil {
		s.t.Fatal(err)
	}
	return response, attrs
}

func (s *story) config(source string) mapping.Object {
	response, attrs := s.read(source, nil)
	attrs["seed"] = response["seed"]
	return attrs
}

func (s *story) refresh(server string) {
	s.t.Helper()
	response, _ := s.read(server, nil)
	run := &lifecycle.Run{Provider: &lifecycle.Provider{}, Resource: machine, Prior: s.state, Attrs: s.state, Private: &s.private}
	if err := run.Absorb(s.t.Context(), response, s.state); err != nil {
		s.t.Fatal(err)
	}
	stored, _ := json.Marshal(s.private)
	s.state, s.private = run.Attrs, mapping.PrivateState{}
	if err := json.Unmarshal(stored, &s.private); err != nil {
		s.t.Fatal(err)
	}
}

func (s *story) plan(config string) *lifecycle.Change {
	s.t.Helper()
	change, err := machine.Plan(nil, s.state, s.config(config), &s.private)
	if err != nil {
		s.t.Fatal(err)
	}
	return change
}

func (s *story) apply(config string) {
	change := s.plan(config)
	s.private.Writing, s.private.Drifted = change.Writing, change.Drifted
	s.private.Created = s.private.Created || s.state == nil
	s.private.Commit()
	s.state = mapping.Copy(change.Planned)
}

func (s *story) verdict(config string) string {
	change := s.plan(config)
	var sent []string
	for _, change := range change.FieldChanges {
		if change.Pending {
			sent = append(sent, change.Field.Name)
		}
	}
	warned := strings.Repeat(", with a warning", len(change.Warnings))
	switch {
	case len(change.Replace) > 0:
		return "replace" + warned
	case change.Changed:
		return fmt.Sprint("send ", sent, warned)
	}
	return "nothing" + warned
}

func TestDriftIsToldFromAnEdit(t *testing.T) {
	const (
		kept          = "nothing, with a warning"
		card, another = `{'slot':1,'alias':'a'}`, `{'slot':2}`
	)
	for name, c := range map[string]struct{ created, server, config, want string }{
		"mended in place":        {`'note':'a'`, `'note':'b'`, `'note':'a'`, "send [note]"},
		"immutable":              {`'kind':'a'`, `'kind':'b'`, `'kind':'a'`, kept},
		"immutable, written":     {`'kind':'a'`, `'kind':'b'`, `'kind':'b'`, "nothing"},
		"immutable, edited":      {`'kind':'a'`, `'kind':'b'`, `'kind':'c'`, "replace"},
		"immutable, removed":     {`'kind':'a'`, `'kind':'b'`, ``, "replace"},
		"beside an edit":         {`'kind':'a'`, `'kind':'b'`, `'kind':'a','note':'n'`, "send [note], with a warning"},
		"newer than state":       {``, `'kind':'b'`, ``, "nothing"},
		"cannot be cleared":      {``, `'lock':'on'`, ``, kept},
		"clearing is an edit":    {`'lock':'on'`, `'lock':'on'`, ``, "replace"},
		"grown":                  {`'disk':{'size':20}`, `'disk':{'size':50}`, `'disk':{'size':20}`, kept},
		"grown past an edit":     {`'disk':{'size':20}`, `'disk':{'size':50}`, `'disk':{'size':30}`, kept},
		"grown further":          {`'disk':{'size':20}`, `'disk':{'size':50}`, `'disk':{'size':60}`, "send [size]"},
		"shrunk by an edit":      {`'disk':{'size':20}`, `'disk':{'size':20}`, `'disk':{'size':15}`, "replace"},
		"item added":             {`'cards':[` + card + `]`, `'cards':[` + card + `,` + another + `]`, `'cards':[` + card + `]`, kept},
		"item gone":              {`'cards':[` + card + `,` + another + `]`, `'cards':[` + card + `]`, `'cards':[` + card + `,` + another + `]`, kept},
		"item added, one edited": {`'cards':[` + card + `]`, `'cards':[` + card + `,` + another + `]`, `'cards':[{'slot':1}]`, "send [alias], with a warning"},
		"number in an item":      {`'cards':[` + card + `]`, `'cards':[{'slot':3,'alias':'a'}]`, `'cards':[` + card + `]`, kept},
		"what it stood for":      {`'image':'family'`, `'image':'v1'`, `'image':'v1'`, "send []"},
		"something else":         {`'image':'family'`, `'image':'v1'`, `'image':'v2'`, "replace"},
	} {
		t.Run(name, func(t *testing.T) {
			s := &story{t: t}
			s.apply(c.created)
			s.refresh(c.server)
			s.refresh(c.server)
			if got := s.verdict(c.config); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

// For a field in ignore_changes, Terraform passes state's value as the configuration.
func TestIgnoredValuesAreNotWritten(t *testing.T) {
	s := &story{t: t}
	s.apply(`'kind':'a'`)
	s.refresh(`'kind':'b','chip':'x'`)
	s.apply(`'kind':'b','chip':'x','note':'n'`)
	if got := s.verdict(`'kind':'a','note':'n'`); got != "nothing, with a warning" {
		t.Errorf("with ignore_changes dropped: %s", got)
	}
	s.apply(`'kind':'a','chip':'y'`)
	s.apply(`'kind':'a','chip':'y','note':'n'`)
	if got := s.verdict(`'kind':'b','note':'n'`); got != "send [chip]" {
		t.Errorf("with a written value removed: %s", got)
	}
}

func TestImportTakesWhatItCannotCheckWithAWarning(t *testing.T) {
	s := &story{t: t, private: mapping.PrivateState{Imported: true}}
	_, s.state = s.read(`'disk':{'size':50}`, nil)
	for config, want := range map[string]string{
		`'disk':{'size':20}`:            "nothing, with a warning",
		`'disk':{'size':50},'seed':'s'`: "send [], with a warning",
	} {
		if got := s.verdict(config); got != want {
			t.Errorf("%s: got %q, want %q", config, got, want)
		}
	}
}
