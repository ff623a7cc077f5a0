package main

import (
	"encoding/json"
	"fmt"
	"go/format"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
)

// Each mistake replaces text in Shelf.yaml. With nothing to replace, it is a new field on line 99.
var mistakes = [][3]string{
	{"    type: Boolean\n    description: Whether", "\ttype: Boolean\n    description: Whether", "52:1: error: invalid YAML: a tab"},
	{"type: Integer\n    description: Heaviest", "type: Integer\n   description: Heaviest", "49:4: error: invalid YAML: this does not line up"},
	{"'{{op_id}}'", "'{{op_id}}", "20:5: error: invalid YAML: a quote that opens here is never closed"},
	{"'{{op_id}}'", "{{op_id}}", "20:15: error: base_url must be text; put quotes"},
	{"'{{op_id}}'", "operations", "20:5: error: the operation's base_url must hold {{op_id}}"},
	{"[create, update, delete]", "[create, update", "18:3: error: invalid YAML: a bracket or brace is not closed"},
	{"[create, update, delete]", "[craete]", `18:13: error: actions cannot be "craete" (it is one of create, update, delete); did you mean "create"?`},
	{"  actions:", "  actons:", `18:3: error: unknown key "actons"; did you mean "actions"?`},
	{"name: Shelf", "custom_diff: ['only_grows(\"heigth\")']\nname: Shelf", `warning: only_grows("heigth") does nothing, as heigth is not a field`},
	{"name: Shelf", "name:\u00a0Shelf", "2:1: error: invalid YAML: a no-break space"},
	{"name: Shelf", "```yaml\nname: Shelf", "1:1: error: invalid YAML: this is a Markdown code fence"},
	{"cold air", "caf\xe9 air", "53:5: error: invalid YAML: the file is not UTF-8"},
	{"cold air", "note: cold air", `53:5: error: invalid YAML: a key cannot start here`},
	{"  - name: chilled", "    name: chilled", "51:5: error: the key name is repeated; it is first on line 47 (a new list entry starts with a dash)"},
	{"      regex:", "    regex:", `46:5: error: unknown key "regex"; it belongs under validation`},
	{"[A-Z][0-9]", "([A-Z][0-9]", "46:7: error: regex is not a valid RE2 expression"},
	{"default_value: 250", "defaultValue: 250", `50:5: error: unknown key "defaultValue"; did you mean "default_value"?`},
	{"default_value: 250", "default_value: heavy", `50:20: error: default_value of loadLimitKg: "heavy" is not a whole number`},
	{"default_value: STEEL", "default_value: STEAL", `57:20: error: default_value of material: "STEAL" is not among the enum_values; did you mean "STEEL"?`},
	{"insert_minutes: 12", "insert_minutes: 12m", `12:19: error: insert_minutes must be a whole number, but is "12m"`},
	{"insert_minutes: 12", "insert_minutes: -1", "12:3: error: insert_minutes must be from 1"},
	{"update_mask: true", "update_mask: sure", `8:14: error: update_mask must be true or false`},
	{"update_mask: true", "update_mask:", `8:1: warning: update_mask has no value`},
	{"update_mask: true", "deletion_policy_default: PREVNT", `8:1: error: deletion_policy_default is "PREVNT", which would delete`},
	{"shelfId={{shelf_id}}", "shelfId={{shelfId}}", `6:1: error: create_url has the placeholder {{shelfId}}, which is not a top-level attribute; did you mean "shelf_id"?`},
	{"shelfId={{shelf_id}}", "shelfId={shelf_id}", "6:1: error: create_url has a broken placeholder"},
	{"base_url: projects", "base_url: https://depot.example.test/projects", "4:1: error: base_url is appended"},
	{"self_link:", "#", "4:1: error: without self_link"},
	{"name: Shelf", "name: ../Shelf", `1:1: error: name "../Shelf" must start with a letter`},
	{"min_size: 1", "min_size: 17", "76:5: error: min_size (17) is greater than max_size (16)"},
	{"min_version: beta", "min_version: betta", `98:5: error: min_version is "betta"`},
	{"", "{name: a, description: x}", "99:5: error: a lacks the key type"},
	{"", "{name: a, type: String}", "99:5: warning: a lacks the key description"},
	{"", "{name: count, type: Integer, description: x}", "99:6: error: Terraform reserves the name count"},
	{"", "{name: display_name, type: String, description: x}", "99:5: error: the attribute display_name is declared twice"},
	{"", "{name: a, api_name: chilled, type: Boolean, description: x}", "warning: a and chilled"},
	{"", "{name: a, type: Enum, description: x}", "99:5: warning: the Enum a has no enum_values"},
	{"", "{name: a, type: Array, description: x}", "99:5: error: the Array a lacks the key item_type"},
	{"", "{name: a, type: Map, description: x}", "99:5: error: the Map a needs key_name and value_type"},
	{"", "{name: a, type: NestedObject, description: x}", "99:5: error: the NestedObject a lacks the key properties"},
	{"", "{name: a, type: String, properties: [], description: x}", "error: properties is for NestedObject, but a is of type String"},
	{"", "{name: a, type: String, required: true, output: true, description: x}", "error: a cannot have both required and output"},
	{"", "{name: a, type: String, conflicts: [chiled], description: x}", `warning: conflicts names chiled, which is not a field under properties, so it has no effect; did you mean "chilled"?`},
	{"", "{name: a, type: String, conflicts: [display_name], description: x}", "error: conflicts names display_name, which is required"},
	{"", "{name: a, type: String, update: {call: nope}, description: x}", `error: Shelf has no call "nope" under update_calls`},
	{"", "{name: a, type: String, diff_suppress_func: ignore_csae, description: x}", `warning: there is no hook "ignore_csae"; did you mean "ignore_case"?`},
	{"", "{name: a, type: Integer, validation: {function: 'int_at_least(os.Exit(1))'}, description: x}", "error: function: int_at_least is written int_at_least(number)"},
	{"", "{name: a, type: String, server_owned: {when_set: chiled}, description: x}", `error: server_owned names chiled, which is not a field here or in a block around it; did you mean "chilled"?`},
	{"", "{name: a, type: String, description: !Note this}", "99:42: warning: !Note is read as a YAML tag, and has no effect; put quotes"},
	{"", "{name: a, type: NestedObject, description: x, custom_expand: parse_json, properties: [\n     {name: b, type: String, description: x, custom_expand: last_segment}]}",
		"100:46: warning: the custom_expand of a converts the whole block, in place of this custom_expand"},
	{"", "{name: a, type: NestedObject, description: x, custom_flatten: json_text, properties: [\n     {name: b, type: Integer, description: x, codec: int64}]}",
		"100:47: warning: the custom_flatten of a converts the whole block, in place of this codec"},
	{"", "{include: Nope}", "99:6: error: there is no groups/Nope.yaml"},
	{"", "&a [*a]", "error: nesting is deeper than the limit"},
	{"", strings.Repeat("[", 500) + strings.Repeat("]", 500), "error: nesting is deeper than the limit"},
	{"", "[&a [x,x,x,x,x,x,x,x,x,x], &b [*a,*a,*a,*a,*a,*a,*a,*a,*a,*a], &c [*b,*b,*b,*b,*b,*b,*b,*b,*b,*b], &d [*c,*c,*c,*c,*c,*c,*c,*c,*c,*c]," +
		" &e [*d,*d,*d,*d,*d,*d,*d,*d,*d,*d], &f [*e,*e,*e,*e,*e,*e,*e,*e,*e,*e], [*f,*f,*f,*f,*f,*f,*f,*f,*f,*f]]", "error: aliases expand to more than the limit"},
	{"", "x #" + strings.Repeat(" ", api.MaxFileSize), "1:1: error: the file is larger than the limit"},
}

func TestMistakes(t *testing.T) {
	for _, m := range mistakes {
		t.Run(m[2], func(t *testing.T) {
			root, status := depot(t), 1
			if m[0] == "" {
				write(t, root, shelf, read(t, root, shelf)+"  - "+m[1]+"\n")
			} else {
				rig.Replace(t, root, shelf, m[0], m[1])
			}
			tfloom(t, 1, []string{"validate", "--strict", "--root", root}, "Shelf.yaml:", m[2])
			if strings.Contains(m[2], "warning:") {
				status = 0
			}
			tfloom(t, status, []string{"validate", "--root", root})
		})
	}
}

func TestValidateReportsEveryBrokenSample(t *testing.T) {
	root := depot(t)
	write(t, root, shelf, read(t, root, shelf)+"examples:\n  - {name: open, config_path: open.tf.tmpl}\n  - {name: out, config_path: ../out.tf}\n")
	write(t, root, "open.tf.tmpl", "{{if}")
	tfloom(t, 1, []string{"validate", "--root", root}, "Shelf.yaml:100:18: error: cannot use the sample", "Shelf.yaml:101:17: error: the sample \"../out.tf\" leads out")
}

func TestEveryProblemInOneRun(t *testing.T) {
	root := depot(t)
	rig.Replace(t, root, shelf, "type: Boolean", "type: Bool")
	rig.Replace(t, root, shelf, "default_value: STEEL", "default_value: IRON")
	write(t, root, "products/depot/Broken.yml", "name: [")
	var report struct{ Diagnostics api.Diagnostics }
	rig.Must(t, json.Unmarshal([]byte(tfloom(t, 1, []string{"validate", "--format", "json", "--root", root})), &report))
	var lines []int
	for _, d := range report.Diagnostics {
		lines = append(lines, d.Line)
	}
	if got := fmt.Sprint(lines); got != "[1 52 57 96]" {
		t.Errorf("got the lines %s in %v", got, report.Diagnostics)
	}
}

func TestShippedDefinitionsAreClean(t *testing.T) {
	tfloom(t, 0, []string{"validate", "--strict", "--root", rig.Repo()})
}

func TestTerminalShowsTheSourceLine(t *testing.T) {
	d := api.Diagnostic{Pos: api.Pos{File: "testdata/depot/" + shelf, Line: 7, Column: 14}, Severity: api.Error, Message: "no\x1b[2J"}
	want := "testdata/depot/" + shelf + ":7:14: error: no [2J\n     7 | update_verb: PATCH\n       |              ^\n"
	if got := withSource(api.Diagnostics{d}, false); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// Whatever a definition holds, it gives diagnostics with positions or else valid, formatted Go.
func FuzzDefinition(f *testing.F) {
	base := read(f, "testdata/depot", shelf)
	lines := strings.SplitAfter(base, "\n")
	words := []string{"", "~", "[]", "{}", "[~]", "true", "0", "''", "Array", "Map", "NestedObject", "'{{'", "\"a\\\"`\\n\"", "[a]", "{a: b}"}
	var keys []string
	for _, syntax := range []any{api.Field{}, api.Resource{}} {
		for _, key := range api.KeysOf(reflect.TypeOf(syntax)) {
			keys = append(keys, key.Name)
		}
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		edited := append([]string(nil), lines...)
		i, word := rng.IntN(len(lines)), words[rng.IntN(len(words))]
		key, _, _ := strings.Cut(lines[i], ":")
		indent := lines[i][:len(lines[i])-len(strings.TrimLeft(lines[i], " -"))]
		edited[i] = []string{
			"", key + ": " + word + "\n",
			lines[i] + strings.Repeat(" ", len(indent)) + keys[rng.IntN(len(keys))] + ": " + word + "\n",
		}[min(rng.IntN(6), 2)]
		f.Add(strings.Join(edited, ""))
	}
	root := depot(f)
	f.Fuzz(func(t *testing.T, definition string) {
		write(t, root, shelf, definition)
		session, err := generator.Open(generator.Options{Options: api.Options{Root: root}, Downstreams: []string{"terraform-provider-google-beta"}})
		rig.Must(t, err)
		for _, d := range session.Diagnostics {
			if d.File == "" || d.Line < 1 {
				t.Errorf("no position: %v", d)
			}
		}
		if session.Diagnostics.HasErrors() {
			return
		}
		files, err := session.Render(session.Downstreams[0], nil)
		rig.Must(t, err)
		for _, file := range files {
			if file.Resource == "" || !strings.HasSuffix(file.Path, ".go") {
				continue
			}
			if formatted, err := format.Source(file.Data); err != nil || string(formatted) != string(file.Data) {
				t.Errorf("%s is not formatted (%v):\n%s", file.Path, err, cmp.Diff(string(formatted), string(file.Data)))
			}
		}
	})
}
