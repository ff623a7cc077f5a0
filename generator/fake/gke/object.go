package gke

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/tfloom/tfloom/generator/fake"
)

func on(o fake.Object, path string) bool { return fake.At(o, path) == true }

// fill sets each path that the object lacks, or where it has a zero that the wire cannot carry.
func fill(o, defaults fake.Object) {
	for path, value := range fake.Clone(defaults) {
		if old := fake.At(o, path); old == nil || dropped(path, old) {
			fake.Set(o, path, value)
		}
	}
}

func removeNulls(o fake.Object) {
	for name, value := range o {
		if inner, ok := value.(fake.Object); ok {
			removeNulls(inner)
		} else if value == nil {
			delete(o, name)
		}
	}
}

func sortedKeys(o fake.Object) []string { return slices.Sorted(maps.Keys(o)) }

// digest stands in for fingerprints and random suffixes.
func digest(value any) string {
	data, _ := json.Marshal(value) // the store holds only JSON
	return fmt.Sprintf("%x", sha256.Sum256(data))[:8]
}
