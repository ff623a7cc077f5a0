package synth_test

import (
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func widget(t *testing.T) synth.Maker {
	t.Helper()
	project, diags, err := api.Load(api.Options{Root: "testdata"})
	if err != nil || diags.HasErrors() {
		t.Fatal(err, diags)
	}
	m, diags := model.Resolve(project, "ga")
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return synth.Maker{Resource: m.Products[0].Resources[0]}
}

// check states the test definition's rules apart from the code that solves them.
func check(t *testing.T, c synth.Config) {
	t.Helper()
	has := func(path string) bool { return mapping.Dig(c, path) != nil }
	port, _ := c["port"].(int64)
	for rule, holds := range map[string]bool{
		"name is set":             has("name"),
		"code matches":            !has("code") || regexp.MustCompile(`^[A-Z]{2}-\d{3}$`).MatchString(c["code"].(string)),
		"port is in range":        !has("port") || port >= 80 && port <= 81,
		"size is specified":       c["size"] != "SIZE_UNSPECIFIED",
		"one source":              has("source.url") != has("source.file"),
		"code or port":            !has("code") || !has("port"),
		"user has a password":     !has("user") || has("password"),
		"two or three tags":       !has("tags") || len(mapping.Items(c["tags"])) >= 2 && len(mapping.Items(c["tags"])) <= 3,
		"outputs are left alone":  !has("state"),
		"destroy is not hindered": c["protected"] == false,
	} {
		if !holds {
			t.Errorf("%s: broken by %v", rule, c)
		}
	}
}

func TestEveryConfigurationIsValid(t *testing.T) {
	m := widget(t)
	starts := []synth.Config{m.Minimal(), m.Full()}
	for seed := range uint64(30) {
		starts = append(starts, m.Random(seed))
	}
	for _, start := range starts {
		check(t, start)
		for f := range model.Walk(m.Resource.Fields) {
			if !synth.Ordinary(m.Resource, f) {
				continue
			}
			with, ok := m.With(start, f)
			if check(t, with); !ok {
				t.Fatalf("cannot set %s in %v", f.Path(), start)
			}
			changed, ok := m.Changed(with, f)
			if check(t, changed); ok == cmp.Equal(synth.Get(with, f), synth.Get(changed, f)) {
				t.Errorf("%s: changed is %v, from %v to %v", f.Path(), ok, with, changed)
			}
			without, ok := m.Without(with, f)
			if check(t, without); ok == f.Required {
				t.Errorf("%s: removed is %v", f.Path(), ok)
			}
		}
	}
	if diff := cmp.Diff(m.Random(7), m.Random(7)); diff != "" {
		t.Errorf("one seed gave two configurations:\n%s", diff)
	}
}

func TestHCL(t *testing.T) {
	m := widget(t)
	config := m.Minimal()
	config["user"], config["password"] = `${x} "y"`, hcltext.Expression("var.secret")
	want := `resource "google_shop_widget" "w" {
  name      = "my-widget"
  user      = "$${x} \"y\""
  password  = var.secret
  protected = false

  source {
    url = "my-url"
  }
}
`
	if diff := cmp.Diff(want, synth.HCL(m.Resource, "w", config)); diff != "" {
		t.Error(diff)
	}
}
