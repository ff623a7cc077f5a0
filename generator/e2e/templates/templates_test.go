// Package templates_test runs a provider that a root's own templates have changed.
package templates_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
	"github.com/tfloom/tfloom/generator/scaffold"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

var codeBlock = regexp.MustCompile("(?s)```go\\w*\n(.*?)```")

func widget(threshold int) string {
	return fmt.Sprintf(`resource "acme_store_widget" "it" {
  name = "gear"
  alerts { threshold = %d }
}`, threshold)
}

// The templates and the Go that they give are the manual's worked example.
func TestOwnTemplateChangesOneAttribute(t *testing.T) {
	const downstream, file = "terraform-provider-acme", "internal/services/store/widget_resource.go"
	blocks := codeBlock.FindAllStringSubmatch(rig.Read(t, rig.Repo(), "docs/templates.md"), 3)
	root := t.TempDir()
	_, err := scaffold.Init(root, "acme")
	rig.Must(t, err)
	before := rig.Read(t, rig.Generate(t, root, downstream), file)
	gittest.Write(t, root, gittest.Files{
		"templates/provider/attribute.go.tmpl": blocks[0][1],
		"templates/provider/resource.go.tmpl":  blocks[1][1],
	})
	after := rig.Read(t, rig.Generate(t, root, downstream), file)

	if shown := blocks[2][1]; !strings.Contains(words(after), words(shown)) {
		t.Errorf("the manual shows:\n%s\nbut the file is:\n%s", shown, after)
	}
	without := strings.NewReplacer(
		"ValidateFunc: validation.IntDivisibleBy(5),", "",
		`"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"`, "",
	)
	rig.Equal(t, "the rest of the file", words(before), words(without.Replace(after)))
	rig.Equal(t, "the changed attributes", 1, strings.Count(after, "ValidateFunc:"))

	tf := rig.NewTerraform(t, map[string]string{"acme": rig.Provider(t, root, downstream)}, "ACME_TOKEN=dummy")
	tf.Config(widget(7)).Fails("to be divisible by 5, got: 7", "validate")
	tf.Config(widget(10)).Want("acme_store_widget.it", "create")
}

func words(text string) string { return strings.Join(strings.Fields(text), " ") }
