package verify

import (
	"archive/zip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file looks for write-only values where Terraform must not keep them.

// secretSpellings lists the ways in which a step's write-only value may be stored: as it is, escaped for
// JSON, and in base64. A value that is too short to search for has none.
func (tc *testCase) secretSpellings(st *step) []string {
	const shortest = 8
	secret := mapping.Text(synth.Get(st.config, tc.field))
	if len(secret) < shortest {
		return nil
	}
	quoted, _ := json.Marshal(secret) // text always encodes
	escaped := string(quoted[1 : len(quoted)-1])
	return []string{secret, escaped, base64.StdEncoding.EncodeToString([]byte(secret))}
}

// ownSecrets lists the spellings of the write-only values of all steps. It leaves out a value that one
// of the other test cases writes too, since finding that would prove nothing.
func (tc *testCase) ownSecrets(others []*testCase) (all []string) {
	for _, st := range tc.steps {
		secrets := tc.secretSpellings(st)
		writesSecret := func(st *step) bool { return containsAny(st.hcl, secrets) }
		shared := slices.ContainsFunc(others, func(other *testCase) bool {
			return other.label != tc.label && slices.ContainsFunc(other.steps, writesSecret)
		})
		if !shared {
			all = append(all, secrets...)
		}
	}
	return all
}

func containsAny(text string, secrets []string) bool {
	return slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(text, secret) })
}

// checkStateForLeaks fails the test cases that have a write-only value in their state or private state.
func (b *batch) checkStateForLeaks(cases []*testCase) {
	for _, tc := range passing(cases) {
		if !tc.isWriteOnly() || len(tc.state) == 0 {
			continue
		}
		secrets := tc.ownSecrets(nil)
		// A value that is too short to search for still shows if it is read back into the ordinary field.
		readBack := !mapping.IsEmpty(synth.Get(tc.attributes(), tc.Resource.OrdinaryTwin(tc.field)))
		switch {
		case readBack || containsAny(string(tc.state[0]), secrets):
			b.fail(tc, tc.field, "the write-only value is in the state", "")
		case containsAny(privateIn(tc.state[0]), secrets):
			b.fail(tc, tc.field, "the write-only value is in the private state", "")
		}
	}
}

// privateIn decodes the private state, which is kept in base64, of a state file or of one of its resources.
func privateIn(state []byte) string {
	type resource struct{ Instances []struct{ Private []byte } }
	var whole struct {
		resource
		Resources []resource
	}
	_ = json.Unmarshal(state, &whole) // what is not a state has no private state
	var private strings.Builder
	for _, r := range append(whole.Resources, whole.resource) {
		for _, instance := range r.Instances {
			private.Write(instance.Private)
		}
	}
	return private.String()
}

// checkPlanForLeaks fails the test cases that have a write-only value in the saved plan.
func (b *batch) checkPlanForLeaks(cases []*testCase) error {
	if !slices.ContainsFunc(cases, (*testCase).isWriteOnly) {
		return nil
	}
	text, err := planContents(filepath.Join(b.tf.Dir, terraform.PlanFile))
	if err != nil {
		return fmt.Errorf("reading the saved plan: %w", err)
	}
	for _, tc := range cases {
		if tc.isWriteOnly() && containsAny(text, tc.ownSecrets(cases)) {
			b.fail(tc, tc.field, "the write-only value is in the saved plan", "")
		}
	}
	return nil
}

// planContents returns a plan file's changes, and its states from before and after the refresh. It leaves
// out the copy of the configuration, where verify itself has written the secret.
func planContents(file string) (string, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return "", err
	}
	defer func() { _ = archive.Close() }() // only read
	var text strings.Builder
	for _, entry := range archive.File {
		if strings.HasPrefix(entry.Name, "tfconfig/") {
			continue
		}
		data, err := fs.ReadFile(archive, entry.Name)
		if err != nil {
			return "", err
		}
		text.Write(data)
		text.WriteString(privateIn(data))
	}
	return text.String(), nil
}
