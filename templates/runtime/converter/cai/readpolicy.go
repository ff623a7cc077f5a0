package cai

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/converter/jsonfile"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// policyKeys has the keys of each object in a policy, by the key that holds it.
var policyKeys = map[string][]string{
	"":                {"bindings", "auditConfigs", "etag", "version"},
	"bindings":        {"role", "members", "condition"},
	"condition":       {"title", "description", "expression", "location"},
	"auditConfigs":    {"service", "auditLogConfigs"},
	"auditLogConfigs": {"logType", "exemptedMembers"},
}

// logTypes has the names of the numbers that protocol buffers' JSON may give for a logType.
var logTypes = map[any]string{json.Number("1"): "ADMIN_READ", json.Number("2"): "DATA_WRITE", json.Number("3"): "DATA_READ"}

// readPolicy reads a policy in an export's spelling or the API's. It also returns the paths of the
// keys that it does not know.
func readPolicy(object mapping.Object) (policy *IAMPolicy, unread []string, err error) {
	var respell func(v any, holder, path string) any
	respell = func(v any, holder, path string) any {
		switch v := v.(type) {
		case []any:
			for i, item := range v {
				v[i] = respell(item, holder, path)
			}
		case mapping.Object:
			known := mapping.Object{}
			for key, member := range v {
				if name := camelCase(key); slices.Contains(policyKeys[holder], name) {
					known[name] = respell(member, name, path+"."+key)
				} else if !mapping.IsEmpty(member) {
					unread = append(unread, path+"."+key)
				}
			}
			return known
		case json.Number:
			if holder == "logType" && logTypes[v] != "" {
				return logTypes[v]
			}
		}
		return v
	}
	text, _ := json.Marshal(respell(object, "", "iam_policy")) // it was JSON a moment ago
	if err := jsonfile.Decode(text, &policy); err != nil {
		return nil, nil, fmt.Errorf("iam_policy: %w", err)
	}
	return policy, unread, nil
}

// camelCase spells an export's key as the API does.
func camelCase(key string) string {
	words := strings.Split(key, "_")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}
