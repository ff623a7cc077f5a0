package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/model"
)

const (
	quirksFile = "products/depot/fake/quirks.yaml"
	valuesFile = "products/depot/fake/values.yaml"
	shelfPatch = "overrides/depot/Shelf.yaml"
)

// depotWith returns the small root with more files, given as pairs of path and content.
func depotWith(t *testing.T, files ...string) string {
	root := depot(t)
	for i := 0; i < len(files); i += 2 {
		write(t, root, files[i], files[i+1])
	}
	return root
}

func sessionOf(t *testing.T, root string) *generator.Session {
	return rig.Open(t, generator.Options{Options: api.Options{Root: root}})
}

func shelfOf(t *testing.T, root string) *model.Resource {
	return sessionOf(t, root).Newest().Products[0].Resources[0]
}

// newField is an override that adds the field extra, with one more line as its line 5.
func newField(typ, line string) string {
	return "properties:\n  - name: extra\n    description: More.\n    type: " + typ + "\n    " + line + "\n"
}

// named checks that validate fails with an error on a line of a file.
func named(t *testing.T, root, file string, line int, cause string) {
	t.Helper()
	out := tfloom(t, 1, []string{"validate", "--root", root})
	for text := range strings.Lines(out) {
		if strings.HasPrefix(text, fmt.Sprintf("%s:%d:", filepath.Join(root, file), line)) &&
			strings.Contains(text, "error: ") && strings.Contains(text, cause) {
			return
		}
	}
	t.Errorf("want an error at %s:%d with %q, got:\n%s", file, line, cause, out)
}

const moduleDefault = `downstreams:
  - name: racks
    target: module
    module:
      description: Racks.
      resources:
        - name: main
          type: google_depot_shelf
          defaults:
            extra: `

// A value of a known type means the same as a field's default and as a module's.
func TestTypedValues(t *testing.T) {
	for _, c := range []struct {
		typ, written string
		want         any
		hcl, refused string
	}{
		{typ: "String", written: `'C:\temp\new'`, want: `C:\temp\new`, hcl: `"C:\\temp\\new"`},
		{typ: "String", written: `"C:\\temp\\new"`, want: `C:\temp\new`, hcl: `"C:\\temp\\new"`},
		{typ: "String", written: `'\n'`, want: `\n`, hcl: `"\\n"`},
		{typ: "String", written: `"\n"`, want: "\n", hcl: `"\n"`},
		{typ: "String", written: `^\d+`, want: `^\d+`, hcl: `"^\\d+"`},
		{typ: "String", written: "0644", want: "0644", hcl: `"0644"`},
		{typ: "String", written: "1.10 # a version", want: "1.10", hcl: `"1.10"`},
		{typ: "String", written: "2024-01-02", want: "2024-01-02", hcl: `"2024-01-02"`},
		{typ: "String", written: "no", want: "no", hcl: `"no"`},
		{typ: "String", written: "'#fff'", want: "#fff", hcl: `"#fff"`},
		{typ: "Integer", written: "9007199254740993", want: int64(9007199254740993), hcl: "9007199254740993"},
		{typ: "Integer", written: "1e3", want: int64(1000), hcl: "1000"},
		{typ: "Double", written: "1.10", want: 1.1, hcl: "1.1"},
		{typ: "Boolean", written: "yes", want: true, hcl: "true"},
		{typ: "Boolean", written: `"false"`, want: false, hcl: "false"},
		{typ: "String", written: "#fff", refused: "#fff is read as a comment"},
		{typ: "String", written: "!important", refused: "!important is read as a YAML tag"},
		{typ: "String", written: "&amp", refused: "&amp is read as a YAML anchor"},
		{typ: "String", written: "*star", refused: "put quotes around text that starts with *"},
		{typ: "String", written: "NULL", refused: "NULL is read as no value"},
		{typ: "String", written: "{{name}}", refused: "put quotes around text that starts with {"},
		{typ: "KeyValuePairs", written: "{a:1}", refused: "a value is missing"},
		{typ: "KeyValuePairs", written: "{a: null}", refused: "takes"},
		{typ: "KeyValuePairs", written: "{a: x, a: y}", refused: "the key a is repeated"},
		{typ: "Integer", written: "0644", refused: "0644 could be octal or decimal"},
		{typ: "Integer", written: "0x1F", refused: "write 31"},
		{typ: "Integer", written: "1_000", refused: "write 1000"},
		{typ: "Integer", written: "9223372036854775808", refused: "does not fit in 64 bits"},
		{typ: "Integer", written: "9007199254740992.5", refused: "is not a whole number"},
		{typ: "Double", written: "9007199254740993", refused: "does not fit in 64 bits"},
		{typ: "Double", written: ".inf", refused: "is not a number"},
		{typ: "Boolean", written: "1", refused: "is not true or false"},
	} {
		t.Run(c.typ+" "+c.written, func(t *testing.T) {
			inField := depotWith(t, shelfPatch, newField(c.typ, "default_value: "+c.written))
			inModule := depotWith(t, shelfPatch, newField(c.typ, ""), "products/downstreams.yaml", moduleDefault+c.written+"\n")
			if c.refused != "" {
				named(t, inField, shelfPatch, 5, c.refused)
				named(t, inModule, "products/downstreams.yaml", 10, c.refused)
				return
			}
			tfloom(t, 0, []string{"validate", "--strict", "--root", inField})
			rig.Equal(t, "the default", c.want, model.At(shelfOf(t, inField).Fields, "extra").Default)

			out := t.TempDir()
			tfloom(t, 0, []string{"generate", "--root", inModule, "--output", out})
			_, variable, _ := strings.Cut(read(t, out, "racks/variables.tf"), `variable "extra"`)
			variable, _, _ = strings.Cut(variable, "\n}")
			if !strings.Contains(variable+"\n", "= "+c.hcl+"\n") {
				t.Errorf("want the default %s in:%s", c.hcl, variable)
			}
		})
	}
}

func TestBackslashInADefaultWithoutQuotes(t *testing.T) {
	root := depotWith(t, shelfPatch, newField("String", `default_value: \n`))
	rig.Equal(t, "the default", "\n", model.At(shelfOf(t, root).Fields, "extra").Default)

	root = depotWith(t, shelfPatch, newField("String", `default_value: C:\temp\new`))
	named(t, root, shelfPatch, 5, `write 'C:\temp\new' for backslashes`)
}

// JSON means the same in a call's body and in a quirk.
func TestJSONValues(t *testing.T) {
	const call = "properties: [{name: chilled, update: {call: cool}}]\nupdate_calls:\n  - name: cool\n    url: cool\n    body:\n      x: "
	const quirk = "Shelf:\n  - field: a\n    add_keys:\n      x: "
	for _, c := range []struct {
		written string
		want    any
		refused bool
	}{
		{written: "2024-01-02", want: "2024-01-02"},
		{written: "2024-01-02 10:00:00", want: "2024-01-02 10:00:00"},
		{written: "9007199254740993", want: int64(9007199254740993)},
		{written: "-1.5", want: -1.5},
		{written: "'0644'", want: "0644"},
		{written: "OFF", want: "OFF"},
		{written: "[true, null, '1.10', {1: a}]", want: []any{true, nil, "1.10", map[string]any{"1": "a"}}},
		{written: "0x1F", refused: true},
		{written: "0644", refused: true},
		{written: "1.10", refused: true},
		{written: "1e3", refused: true},
		{written: "12345678901234567890123", refused: true},
		{written: ".nan", refused: true},
		{written: "yes", refused: true},
		{written: "#fff", refused: true},
		{written: "{{name}}", refused: true},
		{written: "!remove", refused: true},
		{written: "", refused: true},
	} {
		t.Run(c.written, func(t *testing.T) {
			inBody, inQuirk := depotWith(t, shelfPatch, call+c.written+"\n"), depotWith(t, quirksFile, quirk+c.written+"\n")
			if c.refused {
				named(t, inBody, shelfPatch, 6, "")
				named(t, inQuirk, quirksFile, 4, "")
				return
			}
			var inCalls []any
			for _, call := range shelfOf(t, inBody).Table.Calls {
				if call.Name == "cool" {
					inCalls = append(inCalls, call.Body["x"])
				}
			}
			rig.Equal(t, "the body", []any{c.want}, inCalls)

			project := sessionOf(t, inQuirk).Project
			quirks, diags := cloud.ReadQuirks(project, project.Products[0])
			rig.Must(t, diags.Err())
			rig.Equal(t, "the quirk", c.want, quirks["Shelf"][0].AddKeys["x"])
		})
	}
}

func TestQuotedBooleans(t *testing.T) {
	for written, want := range map[string]bool{`"true"`: true, `"false"`: false, "'False'": false, "no": false} {
		root := depotWith(t, shelfPatch, newField("String", "required: "+written))
		rig.Equal(t, written, want, model.At(shelfOf(t, root).Fields, "extra").Def.Required)
	}
}

func TestErrorsInEveryKindOfFile(t *testing.T) {
	for _, c := range []struct {
		file, content string
		line          int
		cause         string
	}{
		{shelfPatch, newField("String", "validation:\n      regex: #[0-9a-f]+"), 6, "#[0-9a-f]+ is read as a comment"},
		{shelfPatch, "properties:\n  - name: material\n    default_value: #fff\n", 3, "#fff is read as a comment"},
		{shelfPatch, "timeouts:\n  insert_minutes: 010\n", 2, "could be octal"},
		{shelfPatch, "properties:\n  - !remvoe {name: chilled}\n", 2, `did you mean "!remove"?`},
		{shelfPatch, "properties:\n  - {name: chilled, immutable: true}\n  - {name: chilled, immutable: false}\n", 3, "chilled is repeated"},
		{"overrides/depot/shelf.yaml", "immutable: true\n", 1, "only in case; rename it to Shelf.yaml"},
		{"overrides/Depot/Shelf.yaml", "immutable: true\n", 1, "only in case; rename it to depot"},
		{"overrides/depot/Shelve.yaml", "immutable: true\n", 1, `(a new resource needs a name); did you mean "Shelf"?`},
		{"products/depot/Bin.yaml", "description: A bin.\n", 1, "error: the resource has no properties"},
		{quirksFile, "Shelf: []\n---\nShelf: [{field: a, reverse: true}]\n", 2, "a second YAML document"},
		{quirksFile, "Shelf: []\nShelf: []\n", 2, "the key Shelf is repeated"},
		{quirksFile, "Shelf:\n  - {field: a, reverse: true\n", 2, "invalid YAML"},
		{quirksFile, "Shelf:\n  - field: a\n    prefix: #/\n", 3, "#/ is read as a comment"},
		{quirksFile, "Shelf:\n  - {field: a, case: uper}\n", 2, `did you mean "upper"?`},
		{quirksFile, "- {field: a, reverse: true}\n", 1, "must hold the names of resources"},
		{"overrides/depot/fake/quirks.yml", "Shelv: []\n", 1, `did you mean "Shelf"?`},
		{valuesFile, "Shelf:\n  chiled:\n    alone: true\n", 2, `did you mean "chilled"?`},
		{valuesFile, "Shelf:\n  load_limit_kg: {values: [0644]}\n", 2, "could be octal"},
		{valuesFile, "Shelf:\n  chilled:\n    with:\n      aisle_code: #1\n", 4, "#1 is read as a comment"},
		{"breaking-changes.yaml", "- {rule: field-removd, reason: x}\n", 1, `did you mean "field-removed"?`},
	} {
		t.Run(c.cause, func(t *testing.T) { named(t, depotWith(t, c.file, c.content), c.file, c.line, c.cause) })
	}
}

func TestDoubtsAreWarnings(t *testing.T) {
	for content, want := range map[string]string{
		"description: Post in #general":                     "1:14: warning: #general is read as a comment",
		"description: &co sells it":                         "1:14: warning: &co is read as a YAML anchor",
		"cai_asset_name_formt: x":                           `did you mean "cai_asset_name_format"?`,
		newField("String", "default_value: solid #fff"):     "5:20: warning: #fff is read as a comment",
		newField("String", "default_value: # to be chosen"): "5:5: warning: default_value has no value",
		newField("String", `default_value: "\\n"`):          "which Magic Modules reads as an escape",
	} {
		root := depotWith(t, shelfPatch, content)
		tfloom(t, 0, []string{"validate", "--root", root}, want)
	}
}

func TestQuirksNameTheJSON(t *testing.T) {
	root := depotWith(t, shelfPatch, newField("String", "api_name: spec.extra"), quirksFile, `Shelf:
  - {field: bins.code, case: upper, when_set: spec}
  - {field: stickers.any, default: x, when_set: spec.extra}
  - {field: load_limit_kg, default: 1}
  - {field: chilled, default: true, when_set: nothing.like.it}
`)
	tfloom(t, 0, []string{"validate", "--root", root}, "0 errors, 2 warnings",
		`quirks.yaml:4:6: warning: Shelf has no field with the JSON path load_limit_kg, so the quirk has no effect; did you mean "loadLimitKg"?`,
		"quirks.yaml:5:37: warning: Shelf has no field with the JSON path nothing.like.it")
}

func TestCommentsAndAnchorsAreNoDoubt(t *testing.T) {
	root := depotWith(t, shelfPatch, `
description: &text A shelf. # shared below
properties: #more
  - &base #the first
    name: extra #new
    type: Integer #whole
    description: *text
    default_value: 5 #kilograms
    immutable: true #for now
  - {<<: *base, name: other}
`)
	tfloom(t, 0, []string{"validate", "--strict", "--root", root})
}

func TestOverridesReachFakeFilesAndVersionedFields(t *testing.T) {
	root := depotWith(t,
		quirksFile, "Shelf: [{field: a, reverse: true}]",
		"overrides/depot/fake/quirks.yaml", "Shelf: [{field: b, reverse: true}]",
		"products/depot/groups/Code.yaml", "{name: code, type: Integer, description: A code.}",
		shelfPatch, `properties:
  - {name: codes, type: Array, description: x, item_type: {include: Code}}
  - {name: twin, type: String, description: x, exact_version: ga}
  - {name: twin, type: String, description: x, exact_version: beta}
`, "overrides/products/depot/Shelf.yaml", "properties: [{name: twin, exact_version: beta, default_value: b}]")
	project, fields := sessionOf(t, root).Project, shelfOf(t, root).Fields
	quirks, _ := cloud.ReadQuirks(project, project.Products[0])
	rig.Equal(t, "the quirk's field", "b", quirks["Shelf"][0].Field)
	rig.Equal(t, "the items' type", "Integer", model.At(fields, "codes").Def.ItemType.Type)
	rig.Equal(t, "the default at beta", "b", model.At(fields, "twin").Default)

	write(t, root, "overrides/products/depot/Shelf.yaml", "properties: [{name: twin, default_value: b}]")
	named(t, root, "overrides/products/depot/Shelf.yaml", 1, "say which to patch with its exact_version")
}

func TestCopiesAreLimitedInBytes(t *testing.T) {
	long := strings.Repeat("x", 1<<20)
	list := func(count int, entry string) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, "  - {name: f%d, %s}\n", i, entry)
		}
		return text.String()
	}
	const group = "products/depot/groups/Long.yaml"
	longField := "{name: a, type: String, description: " + long + "}"

	aliases := "description: &long " + long + "\nproperties:\n" + list(3000, "type: String, description: *long")
	named(t, depotWith(t, shelfPatch, aliases), shelfPatch, 10, "aliases expand to more than the limit of 8 MiB for a file")

	root := depotWith(t, group, longField, shelfPatch, "properties:\n"+list(3000, "include: Long"))
	named(t, root, shelfPatch, 9, "field groups expand to more than the limit of 8 MiB for a file")

	five := "description: &long " + long + "\nproperties:\n" + list(4, "type: String, description: *long")
	root = depotWith(t, shelfPatch, five, "overrides/products/depot/Shelf.yaml", five)
	named(t, root, "overrides/products/depot/Shelf.yaml", 1, "overrides expand to more than the limit of 8 MiB for a file")

	root = depotWith(t, group, longField)
	for i := range 40 {
		write(t, root, fmt.Sprintf("products/depot/R%d.yaml", i), fmt.Sprintf("name: R%d\ndescription: x\nbase_url: r\nself_link: r/{{f0}}\nproperties:\n", i)+list(1, "include: Long"))
	}
	tfloom(t, 1, []string{"validate", "--root", root}, "field groups expand to more than the limit of 32 MiB for a root", ": 1 error,")

	root = depotWith(t, shelfPatch, "properties: [{include: G0}]")
	for i := range 300 {
		write(t, root, fmt.Sprintf("products/depot/groups/G%d.yaml", i), fmt.Sprintf("{name: a, type: NestedObject, properties: [{include: G%d}]}", i+1))
	}
	tfloom(t, 1, []string{"validate", "--root", root}, "nesting is deeper than the limit of 400 levels")
}
