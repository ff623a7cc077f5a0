package compute

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"slices"

	"github.com/tfloom/tfloom/generator/fake"
)

// timestamp is when everything happens, so that runs repeat.
const timestamp = "2024-04-24T18:53:57.119-07:00"

// put stores a list. An empty one is left out, as in every response.
func put[T any](object fake.Object, name string, items []T) {
	delete(object, name)
	for _, item := range items {
		object[name] = append(fake.Items(object, name), item)
	}
}

// copyKeys copies the named keys that are present.
func copyKeys(to, from fake.Object, names ...string) {
	for _, name := range names {
		if value, ok := from[name]; ok {
			to[name] = value
		}
	}
}

// dropEmpty removes nulls and empty lists at any depth.
func dropEmpty(object fake.Object) {
	maps.DeleteFunc(object, func(name string, value any) bool {
		items, isList := value.([]any)
		if isList {
			items = slices.DeleteFunc(items, func(item any) bool { return item == nil })
			object[name] = items
		}
		for _, inner := range append(fake.Children(value, "."), fake.AsObject(value)) {
			dropEmpty(inner)
		}
		return value == nil || isList && len(items) == 0
	})
}

// quote turns 64-bit integers that were sent as numbers into strings.
func quote(object fake.Object, names ...string) {
	for _, name := range names {
		if object[name] != nil {
			object[name] = fake.Text(object, name)
		}
	}
}

func digest(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:]
}

// fingerprint depends on the content alone, so it follows a test's edits of the store too.
func fingerprint(value any) string {
	data, _ := json.Marshal(value) // it came from JSON
	return base64.URLEncoding.EncodeToString(digest(data)[:8])
}

// checkFingerprint refuses a write that was not based on the current value.
func checkFingerprint(what, sent string, current any) *fake.Response {
	if sent == fingerprint(current) {
		return nil
	}
	return fake.Error(http.StatusPreconditionFailed, "conditionNotMet", "The "+what+" fingerprint is missing or out of date.")
}
