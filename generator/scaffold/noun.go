package scaffold

import (
	"strings"
	"sync"
	"unicode"

	"github.com/gertd/go-pluralize"
)

// nouns has English's rules, and two words that APIs use and those rules get wrong.
var nouns = sync.OnceValue(func() *pluralize.Client {
	client := pluralize.NewClient()
	client.AddSingularRule(`(?i)(cache)s$`, "$1")
	client.AddSingularRule(`(?i)(data)$`, "$1")
	return client
})

// singulars remembers each word, since the rules are slow and a large API repeats its words.
var singulars sync.Map

func singular(word string) string {
	known, ok := singulars.Load(word)
	if !ok {
		known = nouns().Singular(word)
		singulars.Store(word, known)
	}
	return known.(string)
}

// resourceName names the objects of a collection, given its path segment and their schema's name.
// A plural can have several singulars, so the schema's own spelling comes first: bases holds a Base or
// a Basis. Schemas often have a prefix, as in ShopV1Shelf.
func resourceName(segment, schema string) string {
	collection, name, schema := typeName(segment), typeName(singular(segment)), typeName(schema)
	if name == "" || strings.EqualFold(name, schema) {
		return schema
	}
	for i, letter := range schema {
		ending := strings.ToLower(schema[i:])
		isPlural := strings.EqualFold(ending+"s", collection) || strings.EqualFold(nouns().Plural(ending), collection)
		// A list's schema may have the collection's own name.
		differs := !strings.EqualFold(ending, name) && !strings.EqualFold(ending, collection)
		// A path may run together what the schema spells as ConfigMap.
		respelled := strings.EqualFold(ending, name) && strings.ToLower(name[1:]) == name[1:]
		if unicode.IsUpper(letter) && (isPlural && differs || respelled) {
			return schema[i:]
		}
	}
	return name
}
