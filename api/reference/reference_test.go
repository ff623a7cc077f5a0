package reference_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api/reference"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/golden"
)

func TestDocsFollowTheLoader(t *testing.T) {
	golden.Check(t, "../../docs/keys.md", string(reference.Keys()))
	golden.Check(t, "../../docs/tfloom.schema.json", string(reference.Schema()))
}

func TestSchemaJudgesDefinitions(t *testing.T) {
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(reference.Schema()))
	rig.Must(t, err)
	compiler := jsonschema.NewCompiler()
	rig.Must(t, compiler.AddResource("schema.json", doc))
	schema, err := compiler.Compile("schema.json")
	rig.Must(t, err)
	judge := func(data []byte) error {
		var v any
		rig.Must(t, yaml.Unmarshal(data, &v))
		return schema.Validate(v)
	}
	for _, wrong := range []string{
		"{name: A}", "{name: A, description: x, propertys: []}", "{name: A, description: x, properties: [{type: Strng}]}", "{name: A, versions: [{name: ga}]}",
	} {
		if judge([]byte(wrong)) == nil {
			t.Errorf("the schema accepts %s", wrong)
		}
	}
	rig.Must(t, filepath.WalkDir(filepath.Join(rig.Repo(), "products"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".yaml" || filepath.Base(filepath.Dir(path)) == "fake" {
			return err
		}
		data, err := os.ReadFile(path)
		rig.Must(t, err)
		if err := judge(data); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		first, _, _ := strings.Cut(string(data), "\n")
		pointer, found := strings.CutPrefix(first, "# yaml-language-server: $schema=")
		if _, err := os.Stat(filepath.Join(filepath.Dir(path), pointer)); !found || err != nil {
			t.Errorf("%s does not start by pointing to the schema", path)
		}
		return nil
	}))
}
