package api

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

// References are links for a resource's page.
type References struct {
	Source
	API    string            `key:"api" doc:"The API's reference page."`
	Guides map[string]string `key:"guides" doc:"Titles and addresses of guides."`
}

// Docs is extra Markdown for a resource's page.
type Docs struct {
	Source
	Warning            string `key:"warning" doc:"A warning at the top."`
	Note               string `key:"note" doc:"A note at the top."`
	RequiredProperties string `key:"required_properties" doc:"Text after the required arguments."`
	OptionalProperties string `key:"optional_properties" doc:"Text after the optional arguments."`
	Attributes         string `key:"attributes" doc:"Text after the attributes."`
}

// Sample is an example: one configuration, or several that are applied in turn.
type Sample struct {
	Source
	Name              string  `key:"name,required" doc:"The sample's name."`
	PrimaryResourceID string  `key:"primary_resource_id" doc:"The label of the resource that the sample is about."`
	MinVersion        string  `key:"min_version" doc:"The most stable version that can run the sample."`
	ExcludeBasicDoc   bool    `key:"exclude_basic_doc" doc:"Keeps the sample out of the docs."`
	ExcludeTest       bool    `key:"exclude_test" doc:"Keeps the sample out of tests."`
	Steps             []*Step `key:"steps" doc:"The configurations. Default: one, with the sample's name."`
	TestOnly
}

// Step is one configuration of a sample.
type Step struct {
	Source
	Name              string            `key:"name,required" doc:"The file: examples/NAME.tf in the product's folder, or Magic Modules' NAME.tf.tmpl."`
	ConfigPath        string            `key:"config_path" doc:"The file's path under the root, where it is elsewhere."`
	MinVersion        string            `key:"min_version" doc:"The most stable version that can run the step."`
	PrimaryResourceID string            `key:"primary_resource_id" doc:"In examples: the label of the resource that it is about."`
	IncludeStepDoc    bool              `key:"include_step_doc" doc:"Shows a later step in the docs too."`
	ExcludeDocs       bool              `key:"exclude_docs" doc:"In examples: keeps it out of the docs."`
	ExcludeTest       bool              `key:"exclude_test" doc:"In examples: keeps it out of tests."`
	Vars              map[string]string `key:"vars" doc:"Values for the file's template."`
	ResourceIDVars    map[string]string `key:"resource_id_vars" doc:"Resource names for the file's template, or in a plain file. Tests make them unique."`
	TestEnvVars       map[string]string `key:"test_env_vars" doc:"Template values, or texts in a plain file, that tests on a real API take from the environment."`
	TestVarsOverrides map[string]string `key:"test_vars_overrides" doc:"Other values for vars in tests, as Go expressions. Only constants are used."`
	ExcludeImportTest bool              `key:"exclude_import_test" doc:"In a first step: keeps acceptance tests from importing it."`
	IgnoreReadExtra   []string          `key:"ignore_read_extra" doc:"In a first step: more attributes that its import need not give."`
	TestOnly

	ExcludeIdentityImport Ignored `key:"exclude_identity_import" doc:"Serves Magic Modules' tests."`
	OICSVarsOverrides     Ignored `key:"oics_vars_overrides" doc:"Serves Magic Modules' Cloud Shell links."`
}

// TestOnly holds the keys of a sample that only Magic Modules' test harness reads.
type TestOnly struct {
	BootstrapIAM        Ignored `key:"bootstrap_iam" doc:"Serves Magic Modules' tests."`
	ExternalProviders   Ignored `key:"external_providers" doc:"Serves Magic Modules' tests."`
	PrimaryResourceName Ignored `key:"primary_resource_name" doc:"Serves Magic Modules' tests."`
	PrimaryResourceType Ignored `key:"primary_resource_type" doc:"Serves Magic Modules' tests."`
	RegionOverride      Ignored `key:"region_override" doc:"Serves Magic Modules' tests."`
	SkipFunc            Ignored `key:"skip_func" doc:"Serves Magic Modules' tests."`
	SkipTest            Ignored `key:"skip_test" doc:"Serves Magic Modules' tests."`
	SkipVCR             Ignored `key:"skip_vcr" doc:"Serves Magic Modules' tests."`
}

// harnessWord matches the names that Magic Modules gives to the keys of its test harness.
var harnessWord = regexp.MustCompile(`(^|_)(tests?|vcr|sweeper|oics)(_|$)`)

// tunesTests has the keys whose only effect is on tests. Magic Modules' files misplace them at times.
var tunesTests = []string{"exclude_import_test", "ignore_read_extra", "test_vars_overrides"}

// mayServeHarness reports whether an unknown key could be one that only Magic Modules' test harness
// reads. Each of its versions has other such keys, so one is no reason to stop. A key that has an
// effect here, and is only misspelt or wrongly indented, is not one of them.
func mayServeHarness(name string, table *keyTable) bool {
	sample, step := tableOf(reflect.TypeFor[Sample]()), tableOf(reflect.TypeFor[Step]())
	if table != sample && table != step && !harnessWord.MatchString(name) {
		return false
	}
	if outer := tableOf(reflect.TypeFor[Resource]()).byName[name]; outer != nil && outer.Type != ignoredType {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(table.keys, sample.keys, step.keys), func(key *Key) bool {
		return key.Type != ignoredType && !slices.Contains(tunesTests, key.Name) && isSlip(name, key.Name)
	})
}

// isSlip reports whether a name is a key but for its case, its underscores and two letters at most.
func isSlip(name, key string) bool {
	const most = 2
	name = strings.ReplaceAll(strings.ToLower(name), "_", "")
	key = strings.ReplaceAll(key, "_", "")
	return len(name) <= len(key)+most && levenshtein.Distance(name, key, nil) <= most
}
