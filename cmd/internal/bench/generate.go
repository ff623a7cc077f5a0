//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// generate is a run into an empty folder, which is then the last scratch folder "out".
func (b *bench) generate(root string, more ...string) job {
	return func() *exec.Cmd {
		return exec.Command(b.tfloom, append([]string{"generate", "--root", root, "--output", b.fresh("out"), "--downstream", beta}, more...)...)
	}
}

func lines(pattern string) (n int) {
	for _, file := range must(filepath.Glob(pattern)) {
		if !strings.HasSuffix(file, "_test.go") {
			n += strings.Count(read(file), "\n")
		}
	}
	return n
}

func (b *bench) generation() {
	peer := b.peer()
	compare := func(work string, args ...string) {
		if peer == nil {
			row(work, b.median(b.generate(b.corpus, args...)))
			return
		}
		c := b.medians(b.generate(b.corpus, args...), peer(args...))
		row(work, c[0], c[1], ratio(c[1].wall, c[0].wall))
	}
	compare("One resource", "--product", "pubsub", "--resource", "Topic")
	compare("Whole corpus, provider and docs")
	ours := lines(filepath.Join(b.last["out"], beta, "internal/services/*/*.go"))
	if peer == nil {
		row("Lines of service code", ours)
		return
	}
	theirs := lines(filepath.Join(b.last["peer-out"], "google-beta/services/*/*.go"))
	row("Lines of service code", ours, theirs, ratio(theirs, ours))
}

// peer gives Magic Modules the same definitions, and none of its hand-written services or docs to
// copy. It returns nil if there is no peer.
func (b *bench) peer() func(args ...string) job {
	program := os.Getenv("TFLOOM_PEER")
	if program == "" {
		return nil
	}
	program, base := must(filepath.Abs(program)), b.fresh("peer")
	check(os.CopyFS(base, os.DirFS(b.corpus)))
	for _, dir := range []string{"templates", "third_party"} {
		check(os.CopyFS(filepath.Join(base, dir), os.DirFS(filepath.Join(filepath.Dir(program), dir))))
	}
	for _, dir := range []string{"services", "website/docs"} {
		dir = filepath.Join(base, "third_party/terraform", dir)
		check(os.RemoveAll(dir))
		check(os.MkdirAll(dir, 0o777))
	}
	return func(args ...string) job {
		return func() *exec.Cmd {
			cmd := exec.Command(program, append([]string{"--version", "beta", "--output", b.fresh("peer-out")}, args...)...)
			cmd.Dir = base
			return cmd
		}
	}
}

var topName = regexp.MustCompile(`(?m)^((?:legacy_)?name: *['"]?\w+)`)

// scale makes nine more copies of each product under other names.
func (b *bench) scale() {
	root := b.fresh("tenfold")
	check(os.CopyFS(root, os.DirFS(b.corpus)))
	for _, file := range must(filepath.Glob(filepath.Join(b.corpus, "products/*/*.yaml"))) {
		text, folder := read(file), filepath.Base(filepath.Dir(file))
		for i := range 9 {
			suffix := "x" + string(rune('a'+i))
			renamed := topName.ReplaceAllStringFunc(text, func(line string) string {
				if filepath.Base(file) == "product.yaml" || strings.HasPrefix(line, "legacy") {
					return line + suffix
				}
				return line
			})
			// A poller that is known by its product's name is not known under another.
			if filepath.Base(file) != "product.yaml" && !strings.Contains(text, "\nautogen_async:") {
				renamed += "autogen_async: true\n"
			}
			write(filepath.Join(root, "products", folder+suffix, filepath.Base(file)), renamed)
		}
	}
	c := b.medians(b.generate(b.corpus), b.generate(root))
	once, tenfold := c[0], c[1]
	row("Ten times the corpus", tenfold, "", fmt.Sprintf("%s the time, %s the memory", ratio(tenfold.wall, once.wall), ratio(tenfold.mib, once.mib)))
}

// edited returns a copy of the corpus with one more field.
func (b *bench) edited() string {
	root := b.fresh("edited")
	check(os.CopyFS(root, os.DirFS(b.corpus)))
	file := filepath.Join(root, "products/compute/Network.yaml")
	write(file, strings.Replace(read(file), "\nproperties:\n", "\nproperties:\n  - {name: extra, type: String, description: More.}\n", 1))
	return root
}

func (b *bench) commands() {
	row("`validate`, whole corpus", b.time(b.tfloom, "validate", "--root", b.corpus))
	execute(b.generate(b.corpus)())
	row("`generate --check`, whole corpus", b.time(b.tfloom, "generate", "--root", b.corpus, "--output", b.last["out"], "--downstream", beta, "--check"))
	row("`diff`, one field in the whole corpus", b.time(b.tfloom, "diff", "--root", b.edited(), "--base", b.corpus))
	row("`generate`, the shipped downstreams", b.median(func() *exec.Cmd { return exec.Command(b.tfloom, "generate", "--output", b.fresh("out")) }))
	row("`scaffold`, an instance from Compute's discovery document", b.median(func() *exec.Cmd {
		return exec.Command(b.tfloom, "scaffold", "--root", b.fresh("out"), "--product", "compute", "--resource", "Instance",
			"--from", "go:google.golang.org/api@v0.317.0/compute/v1/compute-api.json")
	}))
	row("`coverage`, the shipped Compute resources", b.time(b.tfloom, "coverage", "--product", "compute"))
}

// shapes times definitions that are unlike any in the corpus.
func (b *bench) shapes() {
	field := func(i int) string {
		return fmt.Sprintf("{name: f%d, type: %s, description: Field %[1]d.}, ", i, []string{"String", "Integer", "Boolean"}[i%3])
	}
	wide, deep := "", field(0)
	for i := range 5000 {
		wide += field(i) + "\n  "
	}
	for i := range 30 {
		deep = fmt.Sprintf("{name: block, type: NestedObject, description: Level %d., properties: [%s]}, %s", i, deep, field(i))
	}
	for _, shape := range []struct {
		name, fields string
		count        int
	}{{"One resource with 5,000 fields", wide, 1}, {"Nesting 30 deep", deep, 1}, {"2,000 tiny resources", field(0), 2000}} {
		root := b.fresh("shape")
		write(filepath.Join(root, "products/p/product.yaml"), "{name: P, versions: [{name: ga, base_url: 'https://p.example.com/'}]}")
		for i := range shape.count {
			write(filepath.Join(root, fmt.Sprintf("products/p/R%d.yaml", i)), fmt.Sprintf("name: R%d\ndescription: A thing.\nbase_url: things\n"+
				"properties: [{name: name, type: String, description: Its name., required: true}, %s]\n", i, shape.fields))
		}
		row(shape.name, b.median(b.generate(root)))
	}
}
