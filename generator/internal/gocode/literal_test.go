package gocode

import (
	"bytes"
	"go/format"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLiteralsAreFormattedForKeysOfAnyLength(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	key := func() string {
		longest := []int{4, 22, 45, 300}[random.IntN(4)]
		return strings.Repeat([]string{"K", "É", "語"}[random.IntN(3)], 1+random.IntN(longest))
	}
	var fill func(w *writer, depth int)
	fill = func(w *writer, depth int) {
		for range 1 + random.IntN(6) {
			if depth < 3 && random.IntN(5) == 0 {
				w.Open(key() + ": T{")
				fill(w, depth+1)
				w.Close("},")
			} else {
				w.Entry(key(), "1")
			}
		}
	}
	for range 300 {
		w := &writer{out: new(bytes.Buffer)}
		w.Open("T{")
		fill(w, 0)
		w.Close("}")
		source := "package p\n\nvar v = " + w.out.String() + "\n"
		formatted, err := format.Source([]byte(source))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(formatted), source); diff != "" {
			t.Fatalf("-gofmt +got:\n%s", diff)
		}
	}
}
