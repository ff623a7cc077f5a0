package target

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
	"github.com/tfloom/tfloom/templates"
)

// own returns the templates of a root that has these files under templates/.
func own(t *testing.T, files gittest.Files) *Templates {
	root := t.TempDir()
	gittest.Write(t, filepath.Join(root, "templates"), files)
	return NewTemplates(root)
}

func TestWhoseRuntimeIsUsed(t *testing.T) {
	const replaced = "runtime/rest/client.go"
	marker := func(number int) string { return fmt.Sprintf("package templates\n\nconst Interface = %d\n", number) }
	type uses struct{ Replacement, Addition, OtherBuiltIns bool }
	for name, c := range map[string]struct {
		marker string
		want   uses
	}{
		"a plain root":         {"", uses{true, true, true}},
		"a checkout":           {marker(templates.Interface), uses{true, true, false}},
		"a checkout with CRLF": {strings.ReplaceAll(marker(templates.Interface), "\n", "\r\n"), uses{true, true, false}},
		"another interface":    {marker(templates.Interface * 10), uses{false, false, true}},
		"no interface":         {"package templates\n", uses{false, false, true}},
	} {
		files := gittest.Files{replaced: "package own", "runtime/rest/added.go": "package own"}
		if c.marker != "" {
			files["templates.go"] = c.marker
		}
		root := own(t, files)
		data, _, err := root.Read(replaced)
		if err != nil {
			t.Fatal(err)
		}
		listed := root.List("runtime/rest")
		got := uses{string(data) == "package own", slices.Contains(listed, "added.go"), len(listed) > 2}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestFilesThatReplaceNothing(t *testing.T) {
	for name, want := range map[string]string{
		"provider/atribute.go.tmpl":      `not read: no built-in template has its path; did you mean "provider/attribute.go.tmpl"?`,
		"providers/main.go.tmpl":         `did you mean "provider/main.go.tmpl"?`,
		"provider/more/notes.tmpl":       "not read",
		"schema.go.tmpl":                 `did you mean "provider/schema.go.tmpl"?`,
		"runtime/tgc/tgc.go":             "not read",
		"runtime/cai2hcl/convert.go":     `did you mean "runtime/converter/cai2hcl/convert.go"?`,
		"runtime/rest/backoff.go.tmpl":   `did you mean "runtime/rest/backoff.go"?`,
		"runtime/rest/backof.go":         `is added to the package; did you mean "backoff.go"?`,
		"runtime/unimported/anything.go": "not read",

		"provider/schema.go.tmpl":      "",
		"provider/.schema.go.tmpl.swp": "",
		"runtime/rest/our_proxy.go":    "",
		"runtime/rest/backoff_test.go": "",
		"runtime/imported/anything.go": "",
		"terraform/resource.go.tmpl":   "",
	} {
		importer := `import "` + templates.RuntimeImport + `/imported"`
		found := own(t, gittest.Files{name: "text", "runtime/rest/client.go": importer}).Unread()
		if want == "" && len(found) > 0 || want != "" && (len(found) != 1 || !strings.Contains(found[0].Message, want)) {
			t.Errorf("%s: got %v, want %q", name, found, want)
		}
	}
}

func TestQuoteAgreesWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"word ", `"`, `\`, "`", "\n", "\r", "\t", "\x00", "\x7f", "\xff", "\xe2\x82", "é", "語", "\ufeff", "\ufffd", "\U000e0001"}
	for range 2000 {
		var text strings.Builder
		for range random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		if diff := cmp.Diff(strconv.Quote(text.String()), Quote(text.String())); diff != "" {
			t.Fatal(diff)
		}
	}
}
