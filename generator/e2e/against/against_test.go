package against_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify"
	"github.com/tfloom/tfloom/generator/verify/against"
)

func TestMain(m *testing.M) {
	if os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != "" {
		serveHandWritten()
		return
	}
	os.Exit(rig.Main(m))
}

// box is the definition that each seeded difference is an edit of. Its title is on line 8.
const box = `name: NAME
description: A box.
base_url: NAMEs
update_verb: PATCH
update_mask: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: title, type: String, description: Its title.}
  - name: lid
    type: NestedObject
    description: Its lid.
    properties:
      - {name: colour, type: String, description: A colour.}
      - {name: locked, type: Boolean, description: Whether it is locked.}
`

// edit replaces text in a box. The zero edit changes nothing.
type edit struct{ old, replacement string }

func title(keys string) edit  { return edit{"Its title.", "Its title., " + keys} }
func colour(keys string) edit { return edit{"A colour.", "A colour., " + keys} }
func lid(key string) edit     { return edit{"Its lid.\n", "Its lid.\n    " + key + "\n"} }
func top(keys string) edit    { return edit{"locked.}\n", "locked.}\n" + keys + "\n"} }

func polled(path string) edit {
	return top("async: {operation: {style: standard, base_url: '" + path + "'}}")
}

// seeded has a resource for each kind of difference.
var seeded = map[string]struct {
	ours, theirs edit
	// want has the start of a failure that must be reported. If it is empty, there must be none.
	want string
}{
	"Same":    {},
	"Lacking": {theirs: title("exclude: true"), want: "8 title: schema differs: title: only ours has it"},
	"Extra":   {ours: title("exclude: true"), want: "1 : schema differs: title: only theirs has it"},
	"Exposed": {theirs: title("sensitive: true"), want: "8 title: schema differs: title: only theirs is sensitive"},
	"Hidden":  {ours: title("sensitive: true")},
	"Typed":   {theirs: edit{"Boolean", "String"}, want: "14 lid.locked: schema differs: lid.locked: ours is an optional bool"},
	"Strict":  {theirs: title("validation: {regex: '^my-title$'}"), want: "8 title: error differs: only theirs fails"},

	"Replaces": {ours: title("immutable: true"), want: "8 title: plan differs: the plan: ours plans a replacement, theirs an update"},
	"Freezes":  {ours: lid("immutable: true"), want: "14 lid.colour: plan differs: the plan: ours plans a replacement"},
	"Updates":  {theirs: colour("immutable: true"), want: "13 lid.colour: plan differs: the plan: ours plans an update"},
	"Presence": {theirs: lid("allow_empty_object: true"), want: "9 lid: request differs: lid in the body of POST"},

	"Method":  {theirs: edit{"verb: PATCH", "verb: PUT"}, want: "8 title: request differs: the writes: ours sends PATCH"},
	"Address": {theirs: top("create_url: 'v2/NAMEs'"), want: "1 : request differs: the writes: ours sends POST"},
	"Query":   {theirs: top("delete_url: 'NAMEs/{{name}}?force=true'"), want: "1 : request differs: force in the query of DELETE"},
	"Reading": {theirs: top("read_query_params: '?view=FULL'"), want: "1 : request differs: view in the query of GET"},
	"Mask":    {theirs: lid("update_mask_fields: [lid.colour, lid.locked]"), want: "9 lid: request differs: updateMask in the query"},
	"Body":    {theirs: colour("api_name: color"), want: "13 lid.colour: request differs: lid.colour in the body of POST"},
	"Zero":    {ours: edit{"is locked.", "is locked., send_empty_value: true"}, want: "14 lid.locked: request differs: lid.locked in the body of POST: ours has false"},
	"Polling": {ours: polled("operations/{{op_id}}"), theirs: polled("jobs/{{op_id}}"), want: "1 : request differs: a read that only theirs makes"},

	"Identifier": {theirs: top("id_format: '{{name}}'"), want: "1 : state differs: state of id"},
	"Unread":     {ours: colour("ignore_read: true"), want: "13 lid.colour: state differs: state of lid.colour"},
	"Newer":      {theirs: top("schema_version: 2"), want: "1 : error differs: their state, handed to our provider, cannot be read"},
	"Handed":     {ours: colour("api_name: color"), want: "13 lid.colour: plan differs: their state, handed to our provider,"},

	"Intended": {theirs: colour("immutable: true")},
	"Partly":   {theirs: colour("immutable: true"), want: "13 lid.colour: plan differs"},
	"Stale":    {want: "6 title: the entry matches no plan difference"},
}

const differences = `Intended:
  - {kind: plan, fields: [lid], reason: The API repaints a lid in place.}
Partly:
  - {kind: plan, fields: [lid.colour], checks: [change], reason: Only a change is meant.}
Stale:
  - {kind: plan, fields: [title], reason: It is no longer so.}
`

// shop returns a root with the widget and some boxes.
func shop(t *testing.T, boxes map[string]edit) string {
	root := t.TempDir()
	rig.Must(t, os.CopyFS(root, os.DirFS("testdata/shop")))
	for name, e := range boxes {
		text := strings.Replace(box, e.old, e.replacement, 1)
		write(t, root, name+".yaml", strings.ReplaceAll(text, "NAME", name))
	}
	return root
}

func write(t *testing.T, root, name, text string) {
	path := filepath.Join(root, "products/shop", name)
	rig.Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	rig.Must(t, os.WriteFile(path, []byte(text), 0o666))
}

func compare(t *testing.T, root, resource string, how verify.Options) (map[string]*verify.Result, error) {
	opts := generator.Options{Options: api.Options{Root: root}, Resource: resource}
	results, err := verify.Run(t.Context(), &verify.Root{Session: rig.Open(t, opts), Options: opts}, how)
	byName := map[string]*verify.Result{}
	for _, r := range results {
		byName[r.Resource.Name] = r
	}
	return byName, err
}

func failures(r *verify.Result) (lines []string) {
	for _, f := range r.Failures {
		lines = append(lines, fmt.Sprintf("%d %s: %s", f.Pos.Line, f.Field, f.Message))
	}
	return lines
}

func TestSeededDifferencesAreFoundAtTheirLines(t *testing.T) {
	t.Parallel()
	ours, theirs := map[string]edit{"Alone": {}}, map[string]edit{}
	for name, c := range seeded {
		ours[name], theirs[name] = c.ours, c.theirs
	}
	root := shop(t, ours)
	write(t, root, "fake/differences.yaml", differences)
	binary, err := against.FindBinary(rig.Provider(t, shop(t, theirs), "terraform-provider-acme"))
	rig.Must(t, err)
	results, err := compare(t, root, "", verify.Options{Against: &verify.Other{Binary: binary}})
	rig.Must(t, err)

	for name, c := range seeded {
		got := failures(results[name])
		found := slices.ContainsFunc(got, func(line string) bool { return strings.HasPrefix(line, c.want) })
		if found != (c.want != "") {
			t.Errorf("%s: want %q, got:\n%s", name, c.want, strings.Join(got, "\n"))
		}
	}
	widget := results["Widget"]
	if len(widget.Failures) > 0 || len(widget.Notes) > 0 || widget.Fields != 7 {
		t.Errorf("the widget should agree in 7 fields, with every case run: %d fields, %v %v", widget.Fields, widget.Notes, failures(widget))
	}
	if notes := results["Intended"].Notes; len(notes) != 1 || !strings.HasPrefix(notes[0], "intended differences: ") {
		t.Errorf("intended differences should be counted, but the notes are %q", notes)
	}
	rig.Equal(t, "whether what the other provider lacks is skipped", true, results["Alone"].Skipped)
}

func TestMistakesInTheListOfDifferences(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Widget:\n  - {kind: plan, fields: [size]}\n":                            "differences.yaml:2:5: ",
		"Widget:\n  - {kind: plan, fields: [size], reason: ' '}\n":               "the reason must not be blank",
		"Widget:\n  - {kind: plans, fields: [size], reason: Why.}\n":             `did you mean "plan"?`,
		"Widget:\n  - {kind: plan, reason: Why.}\n":                              "an entry needs fields or a message",
		"Widget:\n  - {kind: plan, message: x, checks: [drift], reason: Why.}\n": `there is no check "drift"`,
		"\ufeffWidget:\r\n  - {kind: plan, fields: [siz], reason: Whé.}\r\n":     `differences.yaml:2:18: error: Widget has no field siz; did you mean "size"?`,
	} {
		root := shop(t, nil)
		write(t, root, "fake/differences.yaml", text)
		session := rig.Open(t, generator.Options{Options: api.Options{Root: root}})
		got := fmt.Sprint(verify.CheckFakeFolders(session.Project, session.Newest()))
		if !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}
