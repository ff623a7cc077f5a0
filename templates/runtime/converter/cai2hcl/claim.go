package cai2hcl

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// claim says that a field reads what is at a dotted path. With no field, nothing there needs reading.
type claim struct {
	path  string
	field *mapping.Field
}

func claimsOf(fields mapping.Fields) (claims []claim) {
	for _, f := range fields {
		if f.NoRead && !f.Output {
			continue
		}
		for _, path := range []string{f.ReadFrom, f.API} {
			if path == mapping.Inline {
				claims = append(claims, claimsOf(f.Fields)...)
			} else if path != "" {
				claims = append(claims, claim{path, f})
			}
		}
	}
	return claims
}

// unclaimed finds the keys of an object that no claim covers.
func unclaimed(object mapping.Object, claims []claim, at place) (places []place) {
	for key, v := range object {
		var fields mapping.Fields
		var deeper []claim
		whole := false
		for _, c := range claims {
			rest, found := strings.CutPrefix(c.path, key)
			switch {
			case !found:
			case rest == "" && (c.field == nil || !c.field.Kind.Nested() || c.field.Output):
				whole = true
			case rest == "":
				fields = append(fields, c.field)
			case rest[0] == '.':
				deeper = append(deeper, claim{rest[1:], c.field})
			}
		}
		switch {
		case whole:
		case fields == nil && deeper == nil:
			places = append(places, at.to(key))
		default:
			places = append(places, unclaimedInside(v, fields, deeper, at.to(key))...)
		}
	}
	return places
}

// unclaimedInside takes the fields whose blocks v holds, and the claims that lead through it.
func unclaimedInside(v any, fields mapping.Fields, through []claim, at place) (places []place) {
	if len(fields) > 0 && fields[0].Kind == mapping.NamedBlocks {
		claims := claimsOf(fields[0].Fields)
		for key, block := range mapping.AsObject(v) {
			places = append(places, unclaimed(mapping.AsObject(block), claims, at.to(key))...)
		}
		return places
	}
	if object := mapping.AsObject(v); object != nil {
		for _, f := range fields {
			through = append(through, blockClaims(f)...)
		}
		return unclaimed(object, through, at)
	}
	// A path through a list leads to its first item, and a single block takes the first that it selects.
	fields = slices.Clone(fields)
	for i, item := range mapping.Items(v) {
		claims := through
		through = nil
		for j, f := range fields {
			if f != nil && selects(f, mapping.AsObject(item)) {
				claims = append(claims, blockClaims(f)...)
				if f.Kind == mapping.Block {
					fields[j] = nil
				}
			}
		}
		if claims == nil {
			places = append(places, at.to(i))
		} else {
			places = append(places, unclaimed(mapping.AsObject(item), claims, at.to(i))...)
		}
	}
	return places
}

func blockClaims(f *mapping.Field) []claim {
	claims := claimsOf(f.Fields)
	for key := range f.Select {
		claims = append(claims, claim{path: key})
	}
	return claims
}

func selects(f *mapping.Field, item mapping.Object) bool {
	for key, want := range f.Select {
		if absent := item[key] == nil && mapping.IsEmpty(want); !absent && mapping.Text(item[key]) != mapping.Text(want) {
			return false
		}
	}
	return true
}
