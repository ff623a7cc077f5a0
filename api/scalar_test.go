package api

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"
)

func TestEveryNumberIsReadBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		whole := int64(rng.Uint64()) >> rng.IntN(64)
		if got, err := ParseInt(strconv.FormatInt(whole, 10)); got != whole || err != nil {
			t.Errorf("%d is read as %d: %v", whole, got, err)
		}
		number := math.Ldexp(rng.NormFloat64(), rng.IntN(200)-100)
		for _, format := range []byte("efg") {
			if got, err := ParseFloat(strconv.FormatFloat(number, format, -1, 64)); got != number || err != nil {
				t.Errorf("%v is read as %v: %v", number, got, err)
			}
		}
	}
}

// Whatever looks like a number, a date or a time is either refused or spelled as it was written.
func TestJSONKeepsItsSpelling(t *testing.T) {
	const alphabet = "000111223456789..-+_eExob:"
	rng := rand.New(rand.NewPCG(3, 4))
	numbers := 0
	for range 20000 {
		written := make([]byte, 1+rng.IntN(1+rng.IntN(24)))
		for i := range written {
			written[i] = alphabet[rng.IntN(len(alphabet))]
		}
		var doc yaml.Node
		if yaml.Unmarshal(append([]byte("key: "), written...), &doc) != nil {
			continue
		}
		value, err := jsonScalar(doc.Content[0].Content[1])
		if err != nil {
			continue
		}
		spelled, _ := value.(string)
		switch value := value.(type) {
		case int64:
			spelled = strconv.FormatInt(value, 10)
			numbers++
		case float64:
			spelled = strconv.FormatFloat(value, 'f', -1, 64)
			numbers++
		}
		if diff := cmp.Diff(string(written), spelled); diff != "" {
			t.Errorf("-written +read:\n%s", diff)
		}
	}
	if numbers < 1000 {
		t.Errorf("only %d numbers were accepted", numbers)
	}
}
