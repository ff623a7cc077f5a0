package main

import "testing"

func TestGenerateSaysWhichTemplatesItPassesOver(t *testing.T) {
	root := depot(t)
	args := []string{"generate", "--root", root, "--output", t.TempDir(), "--downstream", "terraform-provider-google"}
	write(t, root, "templates/provider/shema.go.tmpl", "{{")
	tfloom(t, 0, args, "shema.go.tmpl:1:1: warning: this file is not read", `did you mean "provider/schema.go.tmpl"?`)

	write(t, root, "templates/provider/schema.go.tmpl", "{{")
	write(t, root, "templates/templates.go", "package templates\n")
	tfloom(t, 0, args, "the built-in templates and runtime are used")
}
