package gocode

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target"
)

// Imports gathers the imports of one generated file.
type Imports struct {
	module  string
	aliases map[string]string // by path
	// runtime has the runtime's packages by name. A table asks for them again on every row.
	runtime map[string]bool
}

// NewImports returns an empty set for a file in a module.
func NewImports(module string) *Imports {
	return &Imports{module: module, aliases: map[string]string{}, runtime: map[string]bool{}}
}

// Add imports packages by path.
func (im *Imports) Add(paths ...string) *Imports {
	for _, path := range paths {
		im.aliases[path] = ""
	}
	return im
}

// Runtime imports the downstream's copies of runtime packages.
func (im *Imports) Runtime(names ...string) *Imports {
	for _, name := range names {
		if !im.runtime[name] {
			im.runtime[name] = true
			im.aliases[im.module+"/"+runtimeDir+name] = ""
		}
	}
	return im
}

// Hook imports a hook's package and returns its expression. A missing hook is written as its name,
// which does not compile: such a file is only ever compared.
func (im *Imports) Hook(h *model.Hook) string {
	switch {
	case h.Go == "":
		return "missingHook(" + target.Quote(h.Ref) + ")"
	case h.Folder == "":
		im.Runtime(h.Package)
	default:
		im.aliases[im.module+"/"+hooksDir+model.GoPackage(h.Folder)] = model.HookAlias(h.Folder)
	}
	return h.Go
}

// String writes the import block: the standard library, other modules, then the downstream's own.
func (im *Imports) String() string {
	var groups [3][]string
	for _, path := range slices.Sorted(maps.Keys(im.aliases)) {
		group := 1
		if first, _, _ := strings.Cut(path, "/"); strings.HasPrefix(path, im.module+"/") {
			group = 2
		} else if !strings.Contains(first, ".") {
			group = 0
		}
		groups[group] = append(groups[group], "\t"+strings.TrimSpace(im.aliases[path]+" "+target.Quote(path))+"\n")
	}
	var blocks []string
	for _, lines := range groups {
		if len(lines) > 0 {
			blocks = append(blocks, strings.Join(lines, ""))
		}
	}
	return "import (\n" + strings.Join(blocks, "\n") + ")"
}
