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

// generate times a run into an empty folder, and leaves its output in the last scratch folder "out".
func (b *bench) generate(root string, more ...string) cost {
	return b.median(func() *exec.Cmd {
		return exec.Command(b.tfloom, append([]string{"generate", "--root", root, "--output", b.fresh("out"), "--downstream", beta}, more...)...)
	})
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
	one := []string{"--product", "pubsub", "--resource", "Topic"}
	ourOne, ourAll := b.generate(b.corpus, one...), b.generate(b.corpus)
	ourLines := lines(filepath.Join(b.last["out"], beta, "internal/services/*/*.go"))
	peer := os.Getenv("TFLOOM_PEER")
	if peer == "" {
		row("Whole corpus, provider and docs", ourAll)
		row("One resource", ourOne)
		row("Lines of service code", ourLines)
		return
	}

	// The peer gets the same definitions, and none of its hand-written services or docs to copy.
	peer = must(filepath.Abs(peer))
	base := b.fresh("peer")
	check(os.CopyFS(base, os.DirFS(b.corpus)))
	for _, dir := range []string{"templates", "third_party"} {
		check(os.CopyFS(filepath.Join(base, dir), os.DirFS(filepath.Join(filepath.Dir(peer), dir))))
	}
	for _, dir := range []string{"services", "website/docs"} {
		dir = filepath.Join(base, "third_party/terraform", dir)
		check(os.RemoveAll(dir))
		check(os.MkdirAll(dir, 0o777))
	}
	run := func(more ...string) cost {
		return b.median(func() *exec.Cmd {
			cmd := exec.Command(peer, append([]string{"--version", "beta", "--output", b.fresh("out")}, more...)...)
			cmd.Dir = base
			return cmd
		})
	}
	peerOne, peerAll := run(one...), run()
	peerLines := lines(filepath.Join(b.last["out"], "google-beta/services/*/*.go"))
	row("Whole corpus, provider and docs", ourAll, peerAll, ratio(peerAll.wall, ourAll.wall))
	row("One resource", ourOne, peerOne, ratio(peerOne.wall, ourOne.wall))
	row("Lines of service code", ourLines, peerLines, ratio(peerLines, ourLines))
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
	once, tenfold := b.generate(b.corpus), b.generate(root)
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
	b.generate(b.corpus)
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
		row(shape.name, b.generate(root))
	}
}
