package provider_test

import (
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

func TestOwnTemplates(t *testing.T) {
	for name, c := range map[string]struct {
		file, text   string
		holds, lacks string
	}{
		"a schema that keeps the built-in attributes": {
			file:  "schema.go.tmpl",
			text:  "\ufeffmap[string]*schema.Schema{\r\n{{range .}}\"x_{{.Name}}\": { {{- template \"attribute.go.tmpl\" .}}\r\n},\r\n{{end}} }\r\n",
			holds: "\t\t\"x_name\": {\n\t\t\tType:        schema.TypeString,\n", lacks: `"name": {`,
		},
		"an attribute that drops its check, and so an import": {
			file:  "attribute.go.tmpl",
			text:  "Type: schema.Type{{.Type}}, Description: `a {\nb`,\n",
			holds: "`a {\nb`", lacks: "runtime/builtin",
		},
	} {
		t.Run(name, func(t *testing.T) {
			in, _ := shop(t, map[string]string{"templates/provider/" + c.file: c.text})
			source, err := cart(in)
			rig.Must(t, err)
			if !strings.Contains(source, c.holds) || strings.Contains(source, c.lacks) {
				t.Errorf("the file should hold %q and not %q:\n%s", c.holds, c.lacks, source)
			}
		})
	}
}

func TestMistakesInOwnTemplates(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"attribute.go.tmpl", "\n{{if .Required}}", "attribute.go.tmpl:2: unexpected EOF"},
		{"attribute.go.tmpl", "\n{{.Colour}}", "attribute.go.tmpl:2:2: "},
		{"attribute.go.tmpl", "Type: (", "attribute.go.tmpl gives invalid Go"},
		{"resource.go.tmpl", "{{.Definition}}", "docs/templates.md lists what it is given"},
	} {
		in, _ := shop(t, map[string]string{"templates/provider/" + c.file: c.text})
		if _, err := cart(in); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
}
