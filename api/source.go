package api

import "slices"

// Source records where a mapping and each of its keys were written. Every syntax type embeds it.
type Source struct {
	Pos  Pos
	keys []keyPos
}

type keyPos struct {
	key  string
	pos  Pos
	null bool
}

// At returns the position of a key, or of the whole mapping if the key was not written.
func (s *Source) At(key string) Pos {
	for _, k := range s.keys {
		if k.key == key {
			return k.pos
		}
	}
	return s.Pos
}

// Has reports whether a key was written with a value, even false or empty.
func (s *Source) Has(key string) bool {
	return slices.ContainsFunc(s.keys, func(k keyPos) bool { return k.key == key && !k.null })
}

// Mentions is Has that also counts a key with nothing after its colon.
func (s *Source) Mentions(key string) bool {
	return slices.ContainsFunc(s.keys, func(k keyPos) bool { return k.key == key })
}

func (s *Source) source() *Source { return s }
