package model

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// ImportFormats gives the ids that import accepts, most specific first: those written, or else one
// made from the collection's path, and the short forms of the first.
func ImportFormats(written []string, baseURL string, identity []string) []string {
	formats := slices.Clone(written)
	if len(formats) == 0 {
		formats = []string{collectionFormat(baseURL, identity)}
	}
	if !strings.Contains(formats[0], "%") {
		all := mapping.Placeholders(formats[0])
		formats = append(formats, formatOf(all),
			formatOf(slices.DeleteFunc(slices.Clone(all), func(name string) bool { return name == mmv1.Project })),
			formatOf(slices.DeleteFunc(all, mmv1.IsLocation)))
	}
	slices.Reverse(formats)
	slices.SortStableFunc(formats, func(a, b string) int {
		return cmp.Or(strings.Count(b, "/")-strings.Count(a, "/"), len(mapping.Placeholders(b))-len(mapping.Placeholders(a)))
	})
	return slices.Compact(slices.DeleteFunc(formats, func(format string) bool { return format == "" }))
}

// collectionFormat is the dialect's default import format.
func collectionFormat(baseURL string, identity []string) string {
	return baseURL + "/" + formatOf(identityOf(identity))
}

// formatOf joins placeholders with slashes.
func formatOf(names []string) string {
	placeholders := make([]string, len(names))
	for i, name := range names {
		placeholders[i] = mapping.Piece{Name: name}.String()
	}
	return strings.Join(placeholders, "/")
}

func identityOf(identity []string) []string {
	if len(identity) == 0 {
		return []string{"name"}
	}
	return snakePaths(identity)
}

// settleImports finishes the import formats, now that the fields are known. It checks those that are
// written. If there are none and the default cannot find an object, it uses the object's own path,
// and returns that format.
func (b *builder) settleImports() (fromPath string) {
	def := b.def
	if def.ExcludeImport || def.CustomCode != nil && def.CustomCode.CustomImport != "" {
		return ""
	}
	if len(def.ImportFormat) > 0 {
		b.checkReach()
		for _, format := range def.ImportFormat {
			b.checkForm("import_format", format)
		}
		return ""
	}

	usual := collectionFormat(def.BaseURL, def.Identity)
	// Other hooks may have a use for a placeholder that is no attribute.
	fits := def.CustomCode != nil || !slices.ContainsFunc(mapping.Placeholders(usual), b.isNoAttribute)
	if fits && b.reaches(usual) {
		b.checkForm("identity", usual)
		return ""
	}
	fromPath, _, _ = strings.Cut(b.resource.SelfLink, "?")
	if b.isNoAttribute("name") {
		fromPath = strings.TrimSuffix(fromPath, "/{{name}}") // a singleton
	}
	if rest := b.notGiven(fromPath); len(rest) > 0 {
		fromPath = path.Join(fromPath, formatOf(rest))
	}
	b.checkForm("self_link", fromPath)
	b.resource.Table.ImportFormats = ImportFormats([]string{fromPath}, "", nil)
	return fromPath
}

// importSlashes lets the full import id hold slashes wherever the object's address escapes them.
func (b *builder) importSlashes() {
	table := b.resource.Table
	if len(table.ImportFormats) == 0 {
		return
	}
	address := mapping.Pieces(table.Read.Path)
	format := mapping.Rewrite(table.ImportFormats[0], func(p mapping.Piece) string {
		p.Escaped = p.Escaped || slices.Contains(address, mapping.Piece{Name: p.Name, Escaped: true})
		return p.String()
	})
	if !slices.Contains(table.ImportFormats, format) {
		table.ImportFormats = append(table.ImportFormats, format)
	}
}

func (b *builder) isNoAttribute(name string) bool {
	return Named(b.resource.Fields, name) == nil && !mmv1.IsLocation(name)
}

// addressFields lists the fields that a read needs, and that only an import id can give.
func (b *builder) addressFields() []string {
	table := b.resource.Table
	// An import hook may work them out.
	code := b.def.CustomCode
	if table.ExcludeRead || code != nil && code.CustomImport+code.PostImport != "" {
		return nil
	}
	address, query, _ := strings.Cut(table.Product.BaseURL+table.Read.Path, "?")
	inPath, others := mapping.Placeholders(address), mapping.Placeholders(query)
	others = append(others, table.ReadInputs()...)
	var needed []string
	for _, name := range slices.Concat(inPath, others) {
		f := Named(b.resource.Fields, name)
		if f == nil || slices.Contains(needed, name) {
			continue
		}
		hasFallback := mmv1.IsLocation(name) || len(f.Settings) > 0 || f.API == "" && f.Default != nil
		alwaysSet := f.Required || f.Output || slices.Contains(inPath, name)
		if alwaysSet && !hasFallback {
			needed = append(needed, name)
		}
	}
	return needed
}

// reaches reports whether an id of a format is enough to read the object.
func (b *builder) reaches(format string) bool { return len(b.notGiven(format)) == 0 }

// notGiven returns the fields of the address that an id of a format leaves unset.
func (b *builder) notGiven(format string) []string {
	var given []string
	for _, piece := range mapping.Pieces(format) {
		given = append(given, piece.Name)
		// A link in its long form holds other attributes.
		if f := Named(b.resource.Fields, piece.Name); f != nil && piece.Escaped && f.API == "" {
			given = append(given, mapping.Placeholders(f.Link)...)
		}
	}
	return slices.DeleteFunc(b.addressFields(), func(name string) bool { return slices.Contains(given, name) })
}

// checkReach reports the written formats whose ids cannot find an object. Beside one that can, they
// get only a warning, because Magic Modules' definitions have such formats.
func (b *builder) checkReach() {
	report := b.diags.Errorf
	if slices.ContainsFunc(b.def.ImportFormat, b.reaches) {
		report = b.diags.Warnf
	}
	for _, format := range b.def.ImportFormat {
		// A misspelt placeholder has a message of its own.
		misspelt := b.def.CustomCode == nil && slices.ContainsFunc(mapping.Placeholders(format), b.isNoAttribute)
		if lacking := b.notGiven(format); len(lacking) > 0 && !misspelt {
			report(b.def.At("import_format"), "the import format %q cannot work: the object's address needs {{%s}} too",
				format, strings.Join(lacking, "}} and {{"))
		}
	}
}

// checkForm reports a format that no id can be parsed by. key is where the format comes from.
func (b *builder) checkForm(key, format string) {
	refuse := func(reason string) {
		if key != "import_format" {
			reason += "; write an import_format, or set exclude_import"
		}
		b.diags.Errorf(b.def.At(key), "the import format %q cannot work: %s", format, reason)
	}
	pieces := mapping.Pieces(format)
	for i, piece := range pieces {
		if piece.Name == "" {
			continue
		}
		if f := Named(b.resource.Fields, piece.Name); f != nil && f.Kind >= mapping.Map {
			refuse(piece.Name + " is not a single value")
		}
		if i > 0 && pieces[i-1].Name != "" {
			refuse("nothing shows where " + pieces[i-1].Name + " ends and " + piece.Name + " starts")
		}
	}
}

// markGuesses marks the fixed parameters that only a write uses. An import can do no better than to
// give one its default, so a configuration that says otherwise must not replace the object.
func (b *builder) markGuesses() {
	table := b.resource.Table
	locating := mapping.Placeholders(table.Product.BaseURL + table.Read.Path + table.Mapping.ID)
	for _, f := range b.resource.Fields {
		hasDefault := f.Default != nil || len(f.Settings) > 0
		f.GuessedOnImport = f.API == "" && f.IsFixed() && hasDefault && !slices.Contains(locating, f.Name)
	}
}
