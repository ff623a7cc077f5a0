// Package learn_test runs tfloom learn against a small server that has each behaviour that it looks for.
package learn_test

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/golden"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// The command's exit statuses.
const (
	settled = iota
	failed
	hasTodo
)

const (
	folder = "products/shop/"
	quirks = folder + "fake/quirks.yaml"
)

// newShell makes a root with some files in the product's folder, and a server for it.
func newShell(t *testing.T, kinds map[string]kind, files map[string]string) rig.Shell {
	root := map[string]string{
		"products/downstreams.yaml": "downstreams: [{name: terraform-provider-shop, target: provider, provider: shop, auth: token}]",
		folder + "product.yaml":     rig.Read(t, "testdata/shop/product.yaml"),
	}
	for name, text := range files {
		root[folder+name] = text
	}
	return rig.Shell{Dir: rig.Root(t, root), Env: serve(t, kinds)}
}

// shellFor is newShell for one of the definitions in testdata.
func shellFor(t *testing.T, resource string) rig.Shell {
	files := map[string]string{resource + ".yaml": rig.Read(t, "testdata/shop", resource+".yaml")}
	if values := rig.Read(t, "testdata/shop/fake/values.yaml"); strings.HasPrefix(values, resource+":") {
		files["fake/values.yaml"] = values
	}
	return newShell(t, shop(), files)
}

func learn(t *testing.T, shell rig.Shell, status int) string {
	t.Helper()
	return shell.Run(t, status, "learn", "--product", "shop", "--yes")
}

func wantText(t *testing.T, what, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%s does not hold %q:\n%s", what, want, text)
	}
}

// added returns the lines that a file has gained, each group under the name of its field. All others must be
// there as they were.
func added(t *testing.T, before, after string) string {
	t.Helper()
	var gained strings.Builder
	var heading string
	for line := range strings.Lines(after) {
		// A key for a mapping in flow style goes into its line.
		unedited := strings.Replace(line, "group: all, ", "", 1)
		rest, isOriginal := strings.CutPrefix(before, unedited)
		switch {
		case strings.Contains(line, "# TODO"):
			gained.WriteString(line)
			heading = ""
		case !isOriginal || line != unedited:
			gained.WriteString(heading + line)
			heading = ""
		case strings.HasPrefix(line, "  - name:"):
			heading = line
		}
		if isOriginal {
			before = rest
		}
	}
	rig.Equal(t, "the lines that were lost", "", before)
	return gained.String()
}

// A finding is followed by the request that showed it.
var withoutRequest = regexp.MustCompile(`(?m)^\w[\w.]*: .*\n    (\+|TODO)`)

func TestLearnsEachBehaviour(t *testing.T) {
	statuses := map[string]int{
		"Widget": settled, "Sign": settled, "Gadget": settled, "Part": settled, "Ticket": settled, "Note": settled,
		"Page": settled, "Mirror": settled, "Job": hasTodo, "Vault": hasTodo, "Key": hasTodo, "Team": hasTodo,
		"Locker": hasTodo,
	}
	for resource, status := range statuses {
		t.Run(resource, func(t *testing.T) {
			t.Parallel()
			shell, name := shellFor(t, resource), folder+resource+".yaml"
			before := shell.Files(t)[name]
			report := learn(t, shell, status)
			after := shell.Files(t)

			golden.Check(t, filepath.Join("testdata/learnt", resource+".txt"), added(t, before, after[name])+"---\n"+after[quirks])
			rig.Equal(t, "findings with no request", []string{}, withoutRequest.FindAllString(report, -1))
			for path, text := range after {
				if strings.Contains(text, token) || strings.Contains(text, "shown-once") {
					t.Errorf("%s has a secret", path)
				}
			}
			shell.Run(t, settled, "validate")

			wantText(t, "the second report", learn(t, shell, status), "nothing has changed")
			rig.Equal(t, "the files after a second run", after, shell.Files(t))
		})
	}
}

func TestNamesThePlaceForRefusedValues(t *testing.T) {
	t.Parallel()
	shell := shellFor(t, "Licence")
	before := shell.Files(t)
	report := learn(t, shell, failed)
	wantText(t, "the report", report, "there is no such plan")
	wantText(t, "the report", report, "products/shop/fake/values.yaml:\n  Licence:\n    plan: {values: [...]}")
	rig.Equal(t, "the definition", before[folder+"Licence.yaml"], shell.Files(t)[folder+"Licence.yaml"])

	rig.Must(t, os.Mkdir(filepath.Join(shell.Dir, folder, "fake"), 0o777))
	values := "Licence:\n  plan: {values: [gold, silver]}\n"
	rig.Must(t, os.WriteFile(filepath.Join(shell.Dir, folder, "fake/values.yaml"), []byte(values), 0o666))
	learn(t, shell, settled)
}

// The server's own check shows that the object is removed.
func TestRemovesAnObjectThatTheServerHasNamedOtherwise(t *testing.T) {
	t.Parallel()
	wantText(t, "the report", learn(t, shellFor(t, "Slug"), failed), "give Slug.name in products/shop/fake/values.yaml values")
}

func TestAnAuthorsKeySettlesADoubt(t *testing.T) {
	t.Parallel()
	shell := shellFor(t, "Key")
	learn(t, shell, hasTodo)
	rig.Replace(t, shell.Dir, folder+"Key.yaml", "    required: true\n", "    required: true\n    immutable: true\n")
	learn(t, shell, settled)
	if text := shell.Files(t)[folder+"Key.yaml"]; strings.Contains(text, "TODO") {
		t.Errorf("the TODO is still there:\n%s", text)
	}
}

// A box is small, so that it can be learnt in many forms.
const (
	boxHead = `name: Box
description: A box.
base_url: boxes
self_link: boxes/{{name}}
update_verb: PATCH
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
`
	sizeField   = "  - name: size\n    type: Integer\n    description: Its size.\n"
	regionField = "  - name: region\n    type: String\n    description: Its region. # a comment\n"
	sizeKey     = "    server_default: 7 # learnt\n"
	regionKey   = "    immutable: true # learnt\n"
	box         = boxHead + sizeField + regionField
)

var (
	learntHead = strings.Replace(boxHead, "properties:", "send_zeros: true\nproperties:", 1)
	learntBox  = learntHead + sizeField + sizeKey + regionField + regionKey
	boxes      = map[string]kind{"boxes": {
		write: func(old, body object) *refusal { return refuseIf(changes(old, body, "region"), "it stays there") },
		show:  func(o object, _ bool) { fill(o, "size", 7) },
	}}
)

const boxQuirks = `Box:
  - {field: region, on_update: refused} # learnt
  - {field: size, default: 7, omitted: kept, on_null: cleared} # learnt
`

func TestRemovesOnlyItsOwnOutdatedKeys(t *testing.T) {
	t.Parallel()
	const authorsKey, authorsQuirk = "    immutable: true\n", "  - {field: size, required: true} # seen in production\n"
	plain := map[string]kind{"boxes": {show: func(o object, _ bool) { fill(o, "size", 0) }}}
	shell := newShell(t, plain, map[string]string{
		"Box.yaml":         learntHead + sizeField + sizeKey + authorsKey + regionField + regionKey,
		"fake/quirks.yaml": boxQuirks + authorsQuirk,
	})
	wantText(t, "the report", learn(t, shell, settled), "- server_default: 7")
	files := shell.Files(t)
	rig.Equal(t, "the definition", learntHead+sizeField+authorsKey+regionField, files[folder+"Box.yaml"])
	rig.Equal(t, "the quirks", `Box:
  - {field: region, omitted: kept, on_null: cleared} # learnt
  - {field: size, omitted: kept, on_null: cleared} # learnt
`+authorsQuirk, files[quirks])
}

func TestKeepsTheFormOfAFile(t *testing.T) {
	const notes = "# Notes on the server.\n"
	forms := map[string]struct {
		ending string
		resave func(string) string
	}{
		"plain":   {".yaml", strings.Clone},
		"yml":     {".yml", strings.Clone},
		"CRLF":    {".yaml", strings.NewReplacer("\n", "\r\n").Replace},
		"BOM":     {".yaml", func(text string) string { return "\ufeff" + text }},
		"accents": {".yaml", strings.NewReplacer("Its", "Déjà 箱", "Notes", "Café").Replace},
		"wide":    {".yaml", strings.NewReplacer("\n  - name", "\n  -   name", "\n  - {name", "\n  -   {name", "\n    ", "\n      ").Replace},
	}
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			definition, quirks := "Box"+form.ending, "fake/quirks"+form.ending
			shell := newShell(t, boxes, map[string]string{definition: form.resave(box), quirks: form.resave(notes)})
			want := shell.Files(t)
			want[folder+definition], want[folder+quirks] = form.resave(learntBox), form.resave(notes+boxQuirks)
			learnTwice(t, shell, want)
		})
	}
}

// learnTwice checks the product's files after each of two runs.
func learnTwice(t *testing.T, shell rig.Shell, want map[string]string) {
	t.Helper()
	for range 2 {
		learn(t, shell, settled)
		got := shell.Files(t)
		maps.DeleteFunc(got, func(name, _ string) bool { return path.Base(name) == ".gitignore" })
		rig.Equal(t, "the files", want, got)
	}
}

func TestEditsAFileWithNoLastLineBreak(t *testing.T) {
	t.Parallel()
	shell := newShell(t, boxes, map[string]string{"Box.yaml": strings.TrimSuffix(box, "\n")})
	want := shell.Files(t)
	want[folder+"Box.yaml"], want[quirks] = learntBox, boxQuirks
	learnTwice(t, shell, want)
}

func TestEditsFieldsInFlowStyle(t *testing.T) {
	t.Parallel()
	shell := newShell(t, boxes, map[string]string{"Box.yaml": boxHead +
		"  - {description: Déjà 箱., name: size, type: Integer} # a comment\n" +
		"  - {name: region,\n     type: String, description: Its region.}\n",
	})
	want := shell.Files(t)
	want[quirks] = boxQuirks
	want[folder+"Box.yaml"] = learntHead +
		"  - {description: Déjà 箱., server_default: 7, name: size, type: Integer} # a comment\n" +
		"  - {name: region,\n     immutable: true, type: String, description: Its region.}\n"
	learnTwice(t, shell, want)
}

// Other resources may share the group, and the server need not do the same for them.
func TestPutsTheKeysOfAGroupBesideItsInclude(t *testing.T) {
	t.Parallel()
	shell := newShell(t, boxes, map[string]string{
		"Box.yaml":           boxHead + sizeField + "  - include: Region\n",
		"groups/Region.yaml": "name: region\ntype: String\ndescription: Its region.\n",
	})
	want := shell.Files(t)
	want[quirks] = boxQuirks
	want[folder+"Box.yaml"] = learntHead + sizeField + sizeKey + "  - include: Region\n" + regionKey
	learnTwice(t, shell, want)
}

func TestLeavesAFieldInsideAGroupToItsAuthor(t *testing.T) {
	t.Parallel()
	lids := map[string]kind{"boxes": {show: func(o object, _ bool) {
		if lid, isSet := o["lid"].(object); isSet && lid["text"] != nil {
			o["lid"] = object{"text": strings.ToLower(lid["text"].(string))}
		}
	}}}
	const group = "name: lid\ntype: NestedObject\ndescription: Its lid.\nproperties:\n  - {name: text, type: String, description: Its text.}\n"
	shell := newShell(t, lids, map[string]string{"Box.yaml": boxHead + "  - include: Lid\n", "groups/Lid.yaml": group})
	learn(t, shell, hasTodo)
	files := shell.Files(t)
	rig.Equal(t, "the group", group, files[folder+"groups/Lid.yaml"])
	wantText(t, "the definition", files[folder+"Box.yaml"], "# TODO(learn): Add diff_suppress_func: ignore_case to lid.text")
}
