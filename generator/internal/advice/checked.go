package advice

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// checkedText returns the nth text for a field whose form real servers check, going by its name or its
// described format, or nil. Addresses are under .invalid, so a server that calls one reaches nobody.
func (g Guide) checkedText(f *model.Field, n int, label string) any {
	isText := cmp.Or(f.Elem, f.Kind) == mapping.String && len(f.Enum) == 0 && f.Link == ""
	// Google's names and places have forms of their own, which package synth knows.
	if !isText || mmv1.IsGoogles(g.Resource.Product.Def) {
		return nil
	}
	if synth.Addresses(g.Resource, f) {
		return g.plainName(f, n, label)
	}
	words := []string{f.Name[strings.LastIndexByte(f.Name, '_')+1:]}
	if schema := g.Described.Schemas[f]; schema != nil {
		words = append(words, schema.Format)
	}
	is := func(kinds ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(kinds, word) })
	}
	var text string
	switch {
	case is("url", "urls", "uri", "uris", "website", "homepage", "link", "endpoint"):
		text = fmt.Sprintf("https://tfloom.invalid/%s/%d", label, n+1)
	case is("email", "emails"):
		text = fmt.Sprintf("%s-%d@tfloom.invalid", label, n+1)
	case is("color", "colour"):
		text = fmt.Sprintf("#00aab%d", n%10)
	case is("password", "passphrase"):
		text = fmt.Sprintf("Pw-%s-%d!", label, n+1)
	case is("uuid"):
		text = fmt.Sprintf("00000000-0000-4000-8000-%012d", n+1)
	case is("date"):
		text = fmt.Sprintf("20%d-01-02", 40+n)
	case is("timezone"):
		text = []string{"Europe/Paris", "Asia/Tokyo"}[n%2]
	case is("cron"):
		text = fmt.Sprintf("%d 3 * * *", n%60)
	case is("ip", "ipv4"):
		text = fmt.Sprintf("192.0.2.%d", n+1)
	}
	if text == "" || !synth.Accepts(g.Resource, f, text) {
		return nil
	}
	return text
}

// plainName returns the nth name for an object. Servers differ in the punctuation that they allow, so it has none.
func (g Guide) plainName(f *model.Field, n int, label string) any {
	name := label + "n" + strconv.Itoa(n+1)
	if strings.HasSuffix(f.Name, "email") {
		name += "@tfloom.invalid"
	}
	if f.Field != g.Resource.Table.OwnName() && f.API == "" && g.Resource.Table.Nested == nil || !synth.Accepts(g.Resource, f, name) {
		return nil
	}
	return name
}
