package rig

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// A provider that sets the legacy type system flag may break Terraform's rules for plans and their
// results, and Terraform then only logs a warning. docs/architecture.md has the kinds that remain.

const emptyValue = `cty\.(False|StringVal\(""\)|NumberIntVal\(0\)|\w+ValEmpty\(.*\))`

// avoidable matches the kinds that a generated provider must not need tolerated.
var avoidable = regexp.MustCompile(strings.Join([]string{
	`must be empty to indicate no blocks, not null$`,
	`was null, but now ` + emptyValue + `$`,
	`was ` + emptyValue + `, but now null$`,
}, "|"))

// watched returns the workspace to run a command in. It logs Terraform's warnings, unless the test
// wants the log for itself or may be running a provider that this commit did not generate.
func (tf *Terraform) watched() *terraform.Workspace {
	for _, entry := range tf.Env {
		if strings.HasPrefix(entry, "TF_LOG") || strings.HasPrefix(entry, "TF_CLI_CONFIG_FILE=") {
			return tf.Workspace
		}
	}
	for _, dir := range tf.Providers {
		if scratch == "" || !strings.HasPrefix(dir, scratch) {
			return tf.Workspace
		}
	}
	logged := *tf.Workspace
	logged.Env = slices.Concat(tf.Env, []string{"TF_LOG_CORE=warn", "TF_LOG_SDK=off", "TF_LOG_PATH=" + tf.log})
	return &logged
}

// Tolerated returns, sorted and once each, the faults in plans and their results that Terraform has
// tolerated in this workspace. Each reads like `.size: was null, but now cty.False`.
func (tf *Terraform) Tolerated() []string {
	tf.t.Helper()
	log, err := os.ReadFile(tf.log)
	if !os.IsNotExist(err) {
		Must(tf.t, err)
	}
	var faults []string
	tolerating := false
	for line := range strings.Lines(string(log)) {
		if !strings.HasPrefix(line, " ") { // an entry's later lines are indented
			tolerating = strings.Contains(line, "but we are tolerating it")
		}
		if fault, isItem := strings.CutPrefix(strings.TrimSpace(line), "- "); isItem && tolerating {
			faults = append(faults, fault)
		}
	}
	slices.Sort(faults)
	return slices.Compact(faults)
}

func (tf *Terraform) failOnAvoidableFaults() {
	for _, fault := range tf.Tolerated() {
		if avoidable.MatchString(fault) {
			tf.t.Errorf("Terraform had to tolerate %s", fault)
		}
	}
}
