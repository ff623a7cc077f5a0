package api

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The places where files belong, as warnings give them.
const (
	definitionPlace  = "a definition belongs directly in a product's folder, and ends in .yaml or .yml"
	downstreamsPlace = "the downstreams belong in products/downstreams.yaml"
	hookPlace        = "hooks belong directly in overrides/PRODUCT/"
	fakePlace        = "a product's fake/ folder holds quirks.yaml, values.yaml and differences.yaml"
	samplePlace      = "a sample is PRODUCT/examples/NAME.tf, and a definition names it under samples"
)

// places has the files that tfloom knows by name.
var places = map[string]string{
	"downstreams":       downstreamsPlace,
	"product":           "product.yaml belongs directly in a product's folder",
	QuirksFile:          fakePlace,
	ValuesFile:          fakePlace,
	DifferencesFile:     fakePlace,
	AcknowledgementFile: "acknowledgements belong in the root's " + AcknowledgementFile + ".yaml",
}

var (
	// ourKey and descriptionKey find a top-level key of a definition, or of an API's description.
	ourKey         = regexp.MustCompile(`(?m)^(properties|parameters|base_url|downstreams):|"base_url"\s*:|^[ -]+base_url: `)
	descriptionKey = regexp.MustCompile(`(?m)^["']?(openapi|swagger)["']?:`)
	// setAside matches the names of backups, and of files that were turned off on purpose.
	setAside = regexp.MustCompile(`(?i)(~|#|\.(bak|old|orig|rej|off|disabled|tmp|example|md|tmpl|golden))$`)
	// misnamedYAML matches Widget.yaml.txt, Widget.yam and the like.
	misnamedYAML = regexp.MustCompile(`(?i)\.(ya?ml.+|yam|yal|ymal|yalm)$`)
	// misplacedFolder matches the folders in a root whose content belongs elsewhere.
	misplacedFolder = regexp.MustCompile(`(?i)^(overr?ides?|products?|fakes?|groups)$`)
)

// unreadFinder looks for the files that loading passes over.
type unreadFinder struct {
	project *Project
	// named has the paths, under the root or a layer, that definitions give for samples and descriptions.
	named map[string]bool
	// complete says that every definition was read, so that what they use is known.
	complete bool
	diags    Diagnostics
}

// findUnread warns of each file that looks meant for tfloom and has no effect. Under products/ and the
// layers, it looks at the given folders only.
func findUnread(project *Project, folders []string, complete bool) Diagnostics {
	f := &unreadFinder{project: project, named: namedFiles(project), complete: complete}
	f.root()
	for i, dir := range project.dirs {
		inLayer := i > 0
		for _, name := range filesIn(dir) {
			if yamlStem(name) != "downstreams" {
				f.inProducts(dir, name)
			}
		}
		for _, folder := range folders {
			// A layer's templates/ holds Magic Modules' samples and snippets.
			if inLayer && (folder == "templates" || folder == "products") {
				continue
			}
			f.walk(dir, folder, func(file string) {
				if !f.isRead(dir, file) {
					f.inProducts(dir, file)
				}
			})
		}
	}
	for _, p := range project.Products {
		for name, g := range p.groups {
			if complete && !g.included.Load() {
				f.warn(g.tree.file, "no resource has include: "+name)
			}
		}
	}
	return f.diags.Sorted()
}

func namedFiles(project *Project) map[string]bool {
	named := map[string]bool{}
	for _, p := range project.Products {
		add := func(name, configPath string) {
			named[path.Clean(cmp.Or(configPath, p.Folder+"/examples/"+name+".tf"))] = true
		}
		for _, v := range p.Versions {
			named[path.Clean(v.Discovery)] = true
		}
		for _, r := range p.Resources {
			steps := slices.Clone(r.Examples)
			for _, sample := range r.Samples {
				if len(sample.Steps) == 0 {
					add(sample.Name, "")
				}
				steps = append(steps, sample.Steps...)
			}
			for _, step := range steps {
				add(step.Name, step.ConfigPath)
			}
		}
	}
	return named
}

func (f *unreadFinder) warn(file, place string) {
	f.diags.Warnf(Pos{file, 1, 1}, "this file is not read: %s", place)
}

// isNamed reports whether a definition gives the path of a file, which lies under dir.
func (f *unreadFinder) isNamed(dir, file string) bool {
	underRoot, _ := filepath.Rel(filepath.Clean(f.project.Root), filepath.Join(dir, file)) // a layer may lie elsewhere
	return f.named[file] || f.named["products/"+file] || f.named[filepath.ToSlash(underRoot)]
}

// isRead reports whether a file, given as PRODUCT/..., is where loading or verify looks for it.
func (f *unreadFinder) isRead(dir, file string) bool {
	folder, rest, _ := strings.Cut(file, "/")
	inner, name := path.Split(rest)
	if inner == "" && strings.HasSuffix(name, ".go") {
		return slices.Contains(f.project.Layers, dir)
	}
	stem := yamlStem(name)
	isProduct := slices.ContainsFunc(f.project.Products, func(p *Product) bool { return p.Folder == folder })
	switch inner {
	case "":
		return stem != ""
	case "groups/":
		return stem != "" && (isProduct || !f.complete)
	case "fake/":
		return places[stem] == fakePlace && (isProduct || !f.complete)
	}
	return false
}

// inProducts judges a file that is not read, under products/ or a layer.
func (f *unreadFinder) inProducts(dir, file string) {
	full, name := filepath.Join(dir, file), path.Base(file)
	folders := strings.Split(path.Dir(file), "/")
	place := cmp.Or(placeOf(name), definitionPlace)
	if slices.Contains(folders[1:], "fake") {
		place = fakePlace + Suggest(name, []string{QuirksFile + ".yaml", ValuesFile + ".yaml", DifferencesFile + ".yaml"})
	} else if len(folders) == 2 && Suggest(folders[1], []string{"groups"}) != "" {
		place = "a field group belongs in a product's groups/ folder"
	}
	if len(folders) > 1 && !isDir(filepath.Join(f.project.dirs[0], folders[0])) {
		place += Suggest(folders[0], f.productFolders())
	}
	switch {
	case setAside.MatchString(name) || f.isNamed(dir, file):
	case strings.HasSuffix(name, ".go"):
		if !strings.HasSuffix(name, "_test.go") {
			f.warn(full, hookPlace)
		}
	case strings.HasSuffix(name, ".tf"):
		if f.complete {
			f.warn(full, samplePlace)
		}
	case slices.Contains(folders, "examples"):
		// A sample may have data of any kind beside it.
		if ourKey.Match(head(full)) {
			f.warn(full, place)
		}
	case yamlStem(name) != "":
		if !descriptionKey.Match(head(full)) {
			f.warn(full, place)
		}
	case misnamedYAML.MatchString(name) || placeOf(name) != "" || ourKey.Match(head(full)):
		f.warn(full, place)
	}
}

func (f *unreadFinder) productFolders() (folders []string) {
	for _, p := range f.project.Products {
		folders = append(folders, p.Folder)
	}
	return folders
}

// root judges the files in the root and its other folders. Those may hold anything, so a file must
// have one of our names or keys.
func (f *unreadFinder) root() {
	root := filepath.Clean(f.project.Root)
	entries, _ := os.ReadDir(root) // products/ has been read from it
	for _, e := range entries {
		name, full := e.Name(), filepath.Join(root, e.Name())
		switch {
		case strings.HasPrefix(name, ".") || yamlStem(name) == AcknowledgementFile || f.named[name]:
		case !isDir(full):
			isData := yamlStem(name) != "" || misnamedYAML.MatchString(name)
			if isData && !setAside.MatchString(name) && (placeOf(name) != "" || ourKey.Match(head(full))) {
				f.warn(full, cmp.Or(placeOf(name), definitionPlace))
			}
		case f.isLoaded(full) || name == "testdata":
		case misplacedFolder.MatchString(name):
			f.walk(root, name, func(file string) {
				if !f.named[file] && (yamlStem(path.Base(file)) != "" || strings.HasSuffix(file, ".go")) {
					f.warn(filepath.Join(root, file), "a root's files are read from products/PRODUCT/ and overrides/PRODUCT/")
				}
			})
		default:
			for _, file := range filesIn(full) {
				if yamlStem(file) != "" && !f.named[name+"/"+file] && ourKey.Match(head(filepath.Join(full, file))) {
					f.warn(filepath.Join(full, file), "a product's folder belongs under products/")
				}
			}
		}
	}
}

// isLoaded reports whether a folder is products/ or a layer, however its path is spelled.
func (f *unreadFinder) isLoaded(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && slices.ContainsFunc(f.project.dirs, func(loaded string) bool {
		other, err := os.Stat(loaded)
		return err == nil && os.SameFile(info, other)
	})
}

// walk visits the files under a folder of dir, by their paths from dir. It leaves out hidden names,
// testdata, and a layer that lies inside another.
func (f *unreadFinder) walk(dir, folder string, visit func(file string)) {
	// A layer need not have the folder, and loading has reported one that it cannot read.
	_ = fs.WalkDir(os.DirFS(dir), folder, func(file string, e fs.DirEntry, err error) error {
		if err != nil {
			return fs.SkipDir
		}
		hidden := strings.HasPrefix(e.Name(), ".")
		if e.IsDir() && (hidden || e.Name() == "testdata" || f.isLoaded(filepath.Join(dir, file))) {
			return fs.SkipDir
		}
		if !e.IsDir() && !hidden {
			visit(file)
		}
		return nil
	})
}

// placeOf says where a file belongs if it has one of our names, or nearly has.
func placeOf(name string) string {
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	stem = strings.NewReplacer("_", "-", " ", "-").Replace(stem)
	return cmp.Or(places[stem], places[stem+"s"])
}

func filesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // a layer need not have the folder
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), ".") && !isDir(filepath.Join(dir, e.Name())) {
			names = append(names, e.Name())
		}
	}
	return names
}

// head returns the start of a regular file's text, or nothing if it cannot be read.
func head(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // only read
	const enough = 64 << 10
	data, _ := io.ReadAll(io.LimitReader(file, enough)) // what was read before an error will do
	return Text(data)
}
