package aws

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// defaultTags lays the default_tags blocks over the variables TF_AWS_DEFAULT_TAGS_KEY.
func defaultTags(d *schema.ResourceData) map[string]string {
	tags := map[string]string{}
	for _, variable := range os.Environ() {
		if tag, ok := strings.CutPrefix(variable, "TF_AWS_DEFAULT_TAGS_"); ok {
			key, value, _ := strings.Cut(tag, "=")
			tags[key] = value
		}
	}
	for _, block := range mapping.Items(d.Get("default_tags")) {
		maps.Copy(tags, sdk.StringMap(mapping.Dig(block, "tags")))
	}
	return tags
}

// ignoredTags returns the test for a tag that others manage. Those that start with aws: are AWS's
// own, and no request can change them.
func ignoredTags(d *schema.ResourceData) func(key string) bool {
	keys := listVariable("TF_AWS_IGNORE_TAGS_KEYS")
	prefixes := append(listVariable("TF_AWS_IGNORE_TAGS_KEY_PREFIXES"), "aws:")
	for _, block := range mapping.Items(d.Get("ignore_tags")) {
		keys = append(keys, members(mapping.Dig(block, "keys"))...)
		prefixes = append(prefixes, members(mapping.Dig(block, "key_prefixes"))...)
	}
	return func(key string) bool {
		hasPrefix := func(prefix string) bool { return strings.HasPrefix(key, prefix) }
		return slices.Contains(keys, key) || slices.ContainsFunc(prefixes, hasPrefix)
	}
}

// listVariable reads an environment variable whose items are separated by commas.
func listVariable(name string) (items []string) {
	for item := range strings.SplitSeq(os.Getenv(name), ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
