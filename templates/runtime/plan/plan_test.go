package plan_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

func via(call string) []mapping.Route { return []mapping.Route{{Call: call, As: "x"}} }

func text(name string) *mapping.Field {
	return &mapping.Field{Name: name, API: name, Kind: mapping.String}
}

var table = &mapping.Resource{Type: "t", SendZeros: true, Fields: mapping.Fields{
	{Name: "project", Kind: mapping.String, Computed: true, ForceNew: true, Settings: []string{"project"}},
	{Name: "parent", Kind: mapping.String, ForceNew: true, Link: "projects/{{project}}/parents"},
	{Name: "gpu", API: "gpu", Kind: mapping.Bool, ForceNew: true},
	{Name: "marks", API: "marks", Kind: mapping.Blocks, KeyedBy: []string{"key"}, Update: via("marks"),
		ServerItems: []mapping.ServerItem{{Value: mapping.Object{"key": "gpu", "value": "yes"}, If: mapping.Condition{Set: "gpu"}}},
		Fields:      mapping.Fields{text("key"), text("value")}},
	{Name: "all_marks", API: "marks", Kind: mapping.Blocks, Output: true, ChangesWith: []string{"marks"}, Fields: mapping.Fields{text("key")}},
	{Name: "meta", API: "meta", Kind: mapping.Map, ForceNew: true,
		ServerKeys: []mapping.ServerKey{{Key: "auto", Value: "on"}, {Prefix: "sys/", Reserved: true}}},
	{Name: "affinity", API: "affinity", Kind: mapping.Block, ForceNew: true, ServerDefault: []any{mapping.Object{"type": "ANY"}},
		Fields: mapping.Fields{{Name: "type", API: "type", Kind: mapping.String, Required: true, ForceNew: true}}},
	{Name: "tuning", API: "tuning", Kind: mapping.Block, Computed: true, ClearOnRemoval: true, Update: via("tuning"), Fields: mapping.Fields{
		text("policy"),
		{Name: "quota", API: "quota", Kind: mapping.Bool, Nullable: true},
		{Name: "port", API: "port", Kind: mapping.Int, Computed: true},
	}},
	{Name: "network", API: "network", Kind: mapping.String, Link: "projects/{{project}}/global/networks", Update: via("nic")},
	{Name: "ip", API: "ip", Kind: mapping.String, Computed: true, Update: []mapping.Route{{Call: "nic", OnlyWith: []string{"network"}}}},
	{Name: "size", API: "size", Kind: mapping.Int, Computed: true, Update: via("size"), ServerOwned: []mapping.Condition{{Set: "auto"}}},
	{Name: "auto", API: "auto", Kind: mapping.Bool, Update: via("auto")},
	{Name: "seed", API: "seed", Kind: mapping.String, NoRead: true, ForceNew: true},
	{Name: "frame", API: "frame", Kind: mapping.Block, ForceNew: true, Frozen: true, Fields: mapping.Fields{text("colour")}},
	{Name: "tier", API: "tier", Kind: mapping.String, Update: []mapping.Route{{Call: "tier", As: "x", If: mapping.Condition{When: []mapping.Match{{Path: "movable", Pattern: "true"}}}}}},
	{Name: "movable", Kind: mapping.Bool, Update: []mapping.Route{{Call: "prepare", Send: mapping.Nothing, If: mapping.Condition{Set: "movable"}}}},
	{Name: "zones", API: "zones", Kind: mapping.List, Elem: mapping.String, Unordered: true, Update: via("zones")},
}}

var settings = &mapping.Settings{Values: map[string]string{"project": "demo"}}

func object(t *testing.T, source string) mapping.Object {
	t.Helper()
	var out mapping.Object
	if err := json.Unmarshal([]byte("{"+strings.ReplaceAll(source, "'", `"`)+"}"), &out); err != nil {
		t.Fatal(err)
	}
	return out
}

func read(t *testing.T, r *mapping.Resource, base, prior, response mapping.Object, private *mapping.PrivateState) mapping.Object {
	t.Helper()
	state, err := r.Scope(settings, base).Flatten(response)
	if err != nil {
		t.Fatal(err)
	}
	r.Scope(settings, state).HideServerValues(prior, private)
	return state
}

// create plans a configuration, and reads it back from a server that lays more over the request.
func create(t *testing.T, r *mapping.Resource, config, more mapping.Object) (mapping.Object, *mapping.PrivateState) {
	t.Helper()
	result, err := plan.Make(r, settings, nil, config, nil)
	if err != nil {
		t.Fatal(err)
	}
	private := &mapping.PrivateState{Writing: result.Writing}
	private.Commit()
	planned := mapping.AsObject(mapping.Known(result.Planned))
	body, err := r.Scope(settings, planned).CreateBody()
	if err != nil {
		t.Fatal(err)
	}
	mapping.Merge(body, more)
	return read(t, r, planned, planned, body, private), private
}

func verdict(t *testing.T, r *mapping.Resource, state, config mapping.Object, private *mapping.PrivateState) string {
	t.Helper()
	result, err := plan.Make(r, settings, state, config, private)
	switch {
	case err != nil:
		return err.Error()
	case len(result.Replace) > 0:
		return fmt.Sprint("replace ", result.Replace[0])
	case !result.Changed:
		return "none"
	}
	recalled, err := plan.AtApply(r, settings, state, result.Planned, private)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(dirty(result), dirty(recalled)); diff != "" {
		t.Errorf("apply would not send what was planned:\n%s", diff)
	}
	return fmt.Sprint("update ", dirty(result))
}

func dirty(result *plan.Result) (names []string) {
	for _, change := range result.FieldChanges {
		if change.Pending {
			names = append(names, change.Field.Name)
		}
	}
	return names
}

func TestChanges(t *testing.T) {
	const (
		gpu, team   = `{'key':'gpu','value':'yes'}`, `{'key':'team','value':'ml'}`
		anyAff, non = `'affinity':[{'type':'ANY'}]`, `'affinity':[{'type':'NONE'}]`
	)
	for name, c := range map[string]struct{ created, server, config, want string }{
		"server item":              {`'gpu':true`, `'marks':[` + gpu + `]`, `'gpu':true`, "none"},
		"server item declared":     {`'gpu':true`, `'marks':[` + gpu + `]`, `'gpu':true,'marks':[` + gpu + `]`, "none"},
		"server item undeclared":   {`'gpu':true,'marks':[` + gpu + `]`, `'marks':[` + gpu + `]`, `'gpu':true`, "none"},
		"server item not added":    {`'gpu':true`, ``, `'gpu':true,'marks':[` + gpu + `]`, "update [marks]"},
		"item without condition":   {``, `'marks':[` + gpu + `]`, ``, "update [marks]"},
		"last item removed":        {`'gpu':true,'marks':[` + team + `]`, `'marks':[` + gpu + `,` + team + `]`, `'gpu':true`, "update [marks]"},
		"items reordered":          {`'marks':[` + gpu + `,` + team + `]`, ``, `'marks':[` + team + `,` + gpu + `]`, "none"},
		"server key":               {`'meta':{'a':'1'}`, `'meta':{'auto':'on','sys/x':'1'}`, `'meta':{'a':'1'}`, "none"},
		"server key written":       {``, `'meta':{'auto':'on'}`, `'meta':{'auto':'on'}`, "none"},
		"server key overridden":    {``, `'meta':{'auto':'on'}`, `'meta':{'auto':'off'}`, "replace [meta]"},
		"own value removed":        {`'meta':{'auto':'off'}`, ``, ``, "replace [meta]"},
		"reserved key":             {``, ``, `'meta':{'sys/x':'1'}`, `meta: the key "sys/x" is reserved; the server adds it by itself`},
		"default returned":         {``, `'affinity':{'type':'ANY'}`, ``, "none"},
		"default written":          {``, ``, anyAff, "none"},
		"default removed":          {anyAff, ``, ``, "none"},
		"default not returned":     {anyAff, `'affinity':null`, anyAff, "none"},
		"other value removed":      {non, ``, ``, "replace [affinity 0 type]"},
		"value newer than state":   {``, `'affinity':{'type':'NONE'}`, ``, "none"},
		"newer value written":      {``, `'affinity':{'type':'NONE'}`, non, "none"},
		"newer value contradicted": {``, `'affinity':{'type':'NONE'}`, anyAff, "replace [affinity 0 type]"},
		"computed block kept":      {``, `'tuning':{'policy':'x','port':1}`, ``, "none"},
		"written block cleared":    {`'tuning':[{'policy':'x'}]`, `'tuning':{'port':1}`, ``, "update [tuning]"},
		"empty item":               {`'marks':[{},` + team + `]`, ``, `'marks':[{},` + team + `]`, "none"},
		"empty block added":        {``, ``, `'tuning':[{}]`, "none"},
		"false written":            {`'tuning':[{'policy':'x'}]`, ``, `'tuning':[{'policy':'x','quota':false}]`, "update [tuning]"},
		"false removed":            {`'tuning':[{'policy':'x','quota':false}]`, ``, `'tuning':[{'policy':'x'}]`, "update [tuning]"},
		"false is unset":           {``, ``, `'gpu':false`, "none"},
		"link respelt":             {`'network':'a'`, `'network':'https://h/v1/projects/demo/global/networks/a'`, `'network':'global/networks/a'`, "none"},
		"link in other project":    {`'network':'a'`, ``, `'network':'projects/other/global/networks/a'`, "update [network]"},
		"parent respelt":           {`'parent':'p'`, ``, `'parent':'projects/demo/parents/p'`, "none"},
		"parent contradicted":      {``, ``, `'project':'demo','parent':'projects/x/parents/p'`, `project is "demo", but parent is in "x"`},
		"only with":                {`'network':'a','ip':'1'`, ``, `'network':'b','ip':'2'`, "update [network ip]"},
		"only with, alone":         {`'network':'a','ip':'1'`, ``, `'network':'a','ip':'2'`, "replace [ip]"},
		"a route holds":            {`'tier':'a','movable':true`, ``, `'tier':'b','movable':true`, "update [tier]"},
		"no route holds":           {`'tier':'a'`, ``, `'tier':'b'`, "replace [tier]"},
		"no trigger holds":         {`'movable':true`, ``, ``, "update [movable]"},
		"server owned":             {`'auto':true,'size':1`, `'size':4`, `'auto':true,'size':1`, "none"},
		"server owned, changed":    {`'auto':true,'size':1`, `'size':4`, `'auto':true,'size':2`, "update [size]"},
		"not server owned":         {`'size':1`, `'size':4`, `'size':1`, "update [size]"},
		"unread":                   {`'seed':'a'`, `'seed':null`, `'seed':'a'`, "none"},
		"unread changed":           {``, ``, `'seed':'a'`, "replace [seed]"},
		"frozen child":             {`'frame':[{'colour':'red'}]`, ``, `'frame':[{'colour':'blue'}]`, "replace [frame]"},
		"list sorted by server":    {`'zones':['b','a']`, `'zones':['a','b']`, `'zones':['b','a']`, "none"},
	} {
		t.Run(name, func(t *testing.T) {
			state, private := create(t, table, object(t, c.created), object(t, c.server))
			if got := verdict(t, table, state, object(t, c.config), private); got != c.want {
				t.Errorf("got %s, want %s; state %v", got, c.want, state)
			}
		})
	}
}

func TestImportAdoptsWhatCannotBeRead(t *testing.T) {
	private := &mapping.PrivateState{Imported: true}
	state := read(t, table, object(t, `'project':'demo'`), nil, object(t, `'affinity':{'type':'NONE'}`), private)
	for config, want := range map[string]string{
		`'affinity':[{'type':'NONE'}],'seed':'a'`: "update []",
		``: "replace [affinity 0 type]",
	} {
		if got := verdict(t, table, state, object(t, config), private); got != want {
			t.Errorf("%s: got %s, want %s", config, got, want)
		}
	}
}

func TestUnknownConditionReplacesNothing(t *testing.T) {
	state, private := create(t, table, object(t, `'tier':'a'`), nil)
	if result, err := plan.Make(table, settings, state, mapping.Object{"tier": "b", "movable": mapping.Unknown}, private); err != nil || len(result.Replace) > 0 {
		t.Errorf("error %v, replacing %v", err, result.Replace)
	}
}

func TestOutputFollowsItsField(t *testing.T) {
	state, private := create(t, table, mapping.Object{}, nil)
	for config, unknown := range map[string]bool{`'marks':[{'key':'a'}]`: true, `'auto':true`: false} {
		result, _ := plan.Make(table, settings, state, object(t, config), private)
		if got := mapping.IsUnknown(result.Planned["all_marks"]); got != unknown {
			t.Errorf("%s: unknown is %v", config, got)
		}
	}
}

// randomField returns a field of any kind and a maker of its values.
func randomField(rng *rand.Rand, name string, depth int) (*mapping.Field, func() any) {
	f := &mapping.Field{Name: name, API: name, Kind: mapping.Kind(1 + rng.IntN(5+min(depth, 1)*3)), Update: via("c")}
	word := func() any { return []any{"a", "b", "c"}[rng.IntN(3)] }
	var makers []func() any
	for i := range 3 {
		if f.Kind.Nested() {
			child, maker := randomField(rng, fmt.Sprint(name, i), depth-1)
			child.Update = nil
			f.Fields, makers = append(f.Fields, child), append(makers, maker)
		}
	}
	block := func() any {
		attrs := mapping.Object{}
		for i, child := range f.Fields {
			attrs[child.Name] = makers[i]()
		}
		return attrs
	}
	f.Elem, f.Unordered = map[mapping.Kind]mapping.Kind{mapping.List: mapping.String}[f.Kind], rng.IntN(2) == 0
	f.KeepEmpty = f.Kind == mapping.Blocks && rng.IntN(2) == 0
	return f, func() any {
		if rng.IntN(4) == 0 {
			return nil
		}
		switch f.Kind {
		case mapping.String:
			return word()
		case mapping.Int:
			return int64(rng.IntN(3))
		case mapping.Float:
			return float64(rng.IntN(3)) / 2
		case mapping.Bool:
			return rng.IntN(2) == 0
		case mapping.Map:
			return mapping.Object{"k": word()}
		case mapping.List:
			return []any{word(), word()}
		case mapping.Block:
			return []any{block()}
		}
		return []any{block(), block()}
	}
}

// What was applied plans nothing, and a plan is empty only if the request would be the same.
func TestRandomTables(t *testing.T) {
	for seed := range uint64(5000) {
		f, value := randomField(rand.New(rand.NewPCG(seed, 1)), "f", 3)
		r := &mapping.Resource{Fields: mapping.Fields{f}}
		first, second := mapping.Object{"f": value()}, mapping.Object{"f": value()}
		state, private := create(t, r, first, nil)
		if got := verdict(t, r, state, first, private); got != "none" {
			t.Fatalf("seed %d: %s after applying\n%v\n%v", seed, got, first, state)
		}
		leaves := func(config mapping.Object) map[string]int {
			body, _ := r.Scope(nil, config).CreateBody()
			counts := map[string]int{}
			mapping.Leaves(body, func(leaf any) { counts[mapping.Text(leaf)]++ })
			return counts
		}
		if verdict(t, r, state, second, private) == "none" && !cmp.Equal(leaves(first), leaves(second)) {
			t.Fatalf("seed %d: no change from\n%v to\n%v", seed, first, second)
		}
	}
}

func TestImportOfAServerOwnedNumber(t *testing.T) {
	private := &mapping.PrivateState{Imported: true}
	state := read(t, table, object(t, `'project':'demo'`), nil, object(t, `'auto':true,'size':4`), private)
	for size, want := range map[int64]string{1: "update []", 4: "none", 6: "update [size]"} {
		if got := verdict(t, table, state, mapping.Object{"auto": true, "size": size}, private); got != want {
			t.Errorf("%d: got %s, want %s", size, got, want)
		}
	}
}

func TestNewFieldWithADefaultReplacesNothing(t *testing.T) {
	r := &mapping.Resource{Fields: mapping.Fields{{Name: "mode", API: "mode", Kind: mapping.String, Default: "A", NoRead: true, ForceNew: true}}}
	for config, want := range map[string]string{``: "none", `'mode':'A'`: "none", `'mode':'B'`: "replace [mode]"} {
		if got := verdict(t, r, mapping.Object{}, object(t, config), &mapping.PrivateState{}); got != want {
			t.Errorf("%s: got %s, want %s", config, got, want)
		}
	}
}

func TestItemWithAnUnsetComputedFieldLeavesOthersTheirMatch(t *testing.T) {
	r := &mapping.Resource{Fields: mapping.Fields{{Name: "rules", API: "rules", Kind: mapping.Blocks, Set: true, ForceNew: true,
		Fields: mapping.Fields{text("port"), {Name: "via", API: "via", Kind: mapping.String, Computed: true}}}}}
	state := object(t, `'rules':[{'port':'1','via':'udp'},{'port':'1','via':'tcp'}]`)
	for via, want := range map[string]string{"udp": "none", "tcp": "none", "sctp": "update []"} {
		if got := verdict(t, r, state, object(t, `'rules':[{'port':'1'},{'port':'1','via':'`+via+`'}]`), &mapping.PrivateState{}); got != want {
			t.Errorf("%s: got %s, want %s", via, got, want)
		}
	}
}

func TestEditsThatLeaveTheObjectStanding(t *testing.T) {
	fixed := func(name string, computed bool) *mapping.Field {
		return &mapping.Field{Name: name, API: name, Kind: mapping.String, ForceNew: true, Computed: computed}
	}
	r := &mapping.Resource{Fields: mapping.Fields{
		{Name: "site", Kind: mapping.String, ForceNew: true, Default: "a", GuessedOnImport: true},
		{Name: "net", API: "net", Kind: mapping.Block, Call: "update", Fields: mapping.Fields{fixed("chosen", true), fixed("given", false)}},
		{Name: "rules", API: "rules", Kind: mapping.Blocks, Set: true, ForceNew: true, Call: "update", Fields: mapping.Fields{text("port")}},
	}}
	for name, c := range map[string]struct {
		state, config, want string
		imported            bool
	}{
		"a block with the server's value goes": {`'net':[{'chosen':'x'}]`, ``, "update [net]", false},
		"a block with a fixed value goes":      {`'net':[{'given':'x'}]`, ``, "replace [net 0 given]", false},
		"an item of a fixed set is edited":     {`'rules':[{'port':'1'}]`, `'rules':[{'port':'2'}]`, "update [rules]", false},
		"a fixed set grows":                    {`'rules':[{'port':'1'}]`, `'rules':[{'port':'1'},{'port':'2'}]`, "replace [rules]", false},
		"an import's guess is corrected":       {`'site':'a'`, `'site':'b'`, "update []", true},
		"the same edit with no import":         {`'site':'a'`, `'site':'b'`, "replace [site]", false},
	} {
		if got := verdict(t, r, object(t, c.state), object(t, c.config), &mapping.PrivateState{Imported: c.imported}); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
