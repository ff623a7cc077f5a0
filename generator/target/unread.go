package target

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates"
)

// Unread warns of each file of the root that looks meant to replace a built-in one, and does not.
func (t *Templates) Unread() (diags api.Diagnostics) {
	if t.checkout {
		return nil // it has the files of its own commit
	}
	own, folders := os.DirFS(t.dir), builtInFolders()
	builtIn := filesUnder(templates.FS, ".")
	entries, _ := fs.ReadDir(own, ".") // most roots have no such folder
	for _, entry := range entries {
		// Other folders, such as that of Magic Modules' samples, have other uses.
		top := entry.Name()
		ours := slices.Contains(folders, top) || api.Suggest(top, folders) != ""
		if !ours && namesake(top, builtIn) == "" {
			continue
		}
		for _, name := range filesUnder(own, top) {
			if problem := whyUnread(name, builtIn); problem != "" && !t.inAddedPackage(name, builtIn) {
				diags.Warnf(api.Pos{File: filepath.Join(t.dir, name), Line: 1, Column: 1}, "%s", problem)
			}
		}
	}
	return diags
}

// inAddedPackage reports whether a file is in a package that the root adds to the runtime, by importing
// it from one of its other files there.
func (t *Templates) inAddedPackage(name string, builtIn []string) bool {
	folder, inRuntime := strings.CutPrefix(path.Dir(name), "runtime/")
	taken := slices.ContainsFunc(builtIn, func(known string) bool { return strings.HasSuffix(path.Dir(known), "/"+folder) })
	if !inRuntime || taken {
		return false
	}
	imported := []byte(Quote(templates.RuntimeImport + "/" + folder))
	return slices.ContainsFunc(filesUnder(os.DirFS(t.dir), "runtime"), func(other string) bool {
		source, _, _ := t.Read(other) // a file that cannot be read imports nothing
		return bytes.Contains(source, imported)
	})
}

// whyUnread says what is wrong with a file's name, or returns "".
func whyUnread(name string, builtIn []string) string {
	if slices.Contains(builtIn, name) {
		return ""
	}
	var neighbours []string
	for _, known := range builtIn {
		if path.Dir(known) == path.Dir(name) {
			neighbours = append(neighbours, path.Base(known))
		}
	}
	// A root may add Go to a package of the runtime, so only a name that is nearly taken is suspect.
	if strings.HasPrefix(name, "runtime/") && path.Ext(name) == ".go" && len(neighbours) > 0 {
		if hint := api.Suggest(path.Base(name), neighbours); hint != "" {
			return "this file replaces no built-in one, and is added to the package" + hint
		}
		return ""
	}
	hint := api.Suggest(name, builtIn)
	if moved := namesake(strings.TrimPrefix(name, "runtime/"), builtIn); moved != "" {
		hint = fmt.Sprintf("; did you mean %q?", moved)
	}
	return "this file is not read: no built-in template has its path" + hint
}

// namesake returns a built-in file whose path ends in the given one, or "".
func namesake(ending string, builtIn []string) string {
	for _, known := range builtIn {
		if strings.HasSuffix(known, "/"+ending) {
			return known
		}
	}
	return ""
}
