package target

import (
	"bytes"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/imports"
)

// FormatGo formats source and sorts its imports, without resolving them: that reads the disk.
func FormatGo(path string, source []byte) ([]byte, error) {
	return imports.Process(path, source, &imports.Options{FormatOnly: true, Comments: true, TabIndent: true, TabWidth: 8})
}

// tidyGo formats what a root's own template gave, and drops the imports that it turned out not to use.
func tidyGo(name string, source []byte) ([]byte, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, source, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for _, spec := range slices.Clone(file.Imports) {
		imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		alias := ""
		if spec.Name != nil {
			alias = spec.Name.Name
		}
		// A path such as example.com/go-thing or example.com/thing/v2 does not end in its package's name.
		_, version, _ := module.SplitPathVersion(imported)
		nameIsKnown := alias != "" || version == "" && token.IsIdentifier(path.Base(imported))
		if nameIsKnown && !astutil.UsesImport(file, imported) {
			astutil.DeleteNamedImport(fset, file, alias, imported)
		}
	}
	var out bytes.Buffer
	if err := format.Node(&out, fset, file); err != nil {
		return nil, err
	}
	return FormatGo(name, out.Bytes())
}

// indentGo indents each line by the brackets that are open, since a template that calls itself does
// not know its depth. It serves Go whose brackets open at the end of a line and close at the start of
// one, and that has no string of several lines.
func indentGo(out *bytes.Buffer, source []byte) {
	depth := 0
	for line := range bytes.Lines(source) {
		line = bytes.TrimLeft(line, "\t")
		if line[0] == '}' || line[0] == ')' {
			depth--
		}
		if line[0] != '\n' {
			for range depth {
				out.WriteByte('\t')
			}
		}
		out.Write(line)
		if last := line[max(len(line)-2, 0)]; last == '{' || last == '(' {
			depth++
		}
	}
}
