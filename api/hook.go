package api

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// hookDirective, in a function's comment, gives the function another name that YAML may use.
const hookDirective = "//tfloom:hook "

// Hook is an exported Go function in an overrides folder.
type Hook struct {
	Pos Pos
	// Folder is the folder under the layer, usually a product's. It is one Go package.
	Folder string
	// Layer is the index of the layer in Project.Layers.
	Layer int
	Func  string
	// Names are the function's name and those that its directives give it.
	Names []string
	// Signature has the parameter and result types without package names, as in
	// "func(*Scope, any) (any, error)".
	Signature string
}

// HookFiles lists the Go files of a folder in one layer, tests aside.
func HookFiles(layer, folder string) []string {
	entries, _ := os.ReadDir(filepath.Join(layer, folder)) // a layer need not have the folder
	var files []string
	for _, e := range entries {
		if name := e.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !strings.HasPrefix(name, ".") {
			files = append(files, filepath.Join(layer, folder, name))
		}
	}
	return files
}

func loadHooks(layers []string, diags *Diagnostics) []*Hook {
	var hooks []*Hook
	for i, layer := range layers {
		entries, _ := os.ReadDir(layer) // Load has checked the layer
		for _, e := range entries {
			if strings.HasPrefix(e.Name(), ".") {
				continue
			}
			for _, file := range HookFiles(layer, e.Name()) {
				for _, hook := range parseHooks(file, diags) {
					hook.Folder, hook.Layer = e.Name(), i
					hooks = append(hooks, hook)
				}
			}
		}
	}
	return hooks
}

func parseHooks(path string, diags *Diagnostics) []*Hook {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, nil, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		diags.Errorf(Pos{path, list[0].Pos.Line, list[0].Pos.Column}, "invalid Go: %s", list[0].Msg)
		return nil
	} else if err != nil {
		diags.Errorf(Pos{path, 1, 1}, "%v", err)
		return nil
	}
	var hooks []*Hook
	for _, decl := range file.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || fn.Recv != nil {
			continue
		}
		at := fset.Position(fn.Pos())
		hook := &Hook{Pos: Pos{path, at.Line, at.Column}, Func: fn.Name.Name, Names: []string{fn.Name.Name}, Signature: signature(fn.Type)}
		if fn.Doc != nil {
			for _, comment := range fn.Doc.List {
				if name, ok := strings.CutPrefix(comment.Text, hookDirective); ok {
					hook.Names = append(hook.Names, strings.TrimSpace(name))
				}
			}
		}
		if fn.Name.IsExported() {
			hooks = append(hooks, hook)
		} else if len(hook.Names) > 1 {
			diags.Errorf(hook.Pos, "the hook %s must be exported", hook.Func)
		}
	}
	return hooks
}

func signature(fn *ast.FuncType) string {
	return "func(" + typeList(fn.Params) + ") (" + typeList(fn.Results) + ")"
}

var qualifier = regexp.MustCompile(`\w+\.\b`)

func typeList(fields *ast.FieldList) string {
	if fields == nil {
		return ""
	}
	var names []string
	for _, f := range fields.List {
		name := qualifier.ReplaceAllString(types.ExprString(f.Type), "")
		name = strings.ReplaceAll(strings.ReplaceAll(name, "interface{}", "any"), "map[string]any", "Object")
		names = append(names, slices.Repeat([]string{name}, max(len(f.Names), 1))...)
	}
	return strings.Join(names, ", ")
}
