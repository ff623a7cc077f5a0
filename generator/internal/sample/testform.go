package sample

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
)

// This file gives a sample the form that it has in a test: with a blank at the end of each name, and a blank
// for each detail of the account. Generated tests fill them in as Fill does.

// SuffixBlank stands for the random text that makes a run's names its own.
const SuffixBlank = "%{random_suffix}"

var detailBlank = regexp.MustCompile(`%\{env\.(\w+)\}`)

// Detail is something about the test account that test_env_vars can ask for.
type Detail struct {
	// StandIn takes its place in the docs and against a fake.
	StandIn string
	// Variables are where it is looked for in the environment, in order.
	Variables []string
}

// details has each variable's name after the provider's. Both are Magic Modules' own.
var details = map[string]struct{ variable, standIn string }{
	"PROJECT_NAME":         {"PROJECT", "my-project"},
	"PROJECT":              {"PROJECT", "my-project"},
	"PROJECT_NUMBER":       {"PROJECT_NUMBER", "123456789012"},
	"VMWAREENGINE_PROJECT": {"VMWAREENGINE_PROJECT", "my-project"},
	"CREDENTIALS":          {"CREDENTIALS", "credentials.json"},
	"REGION":               {"REGION", "us-central1"},
	"ZONE":                 {"ZONE", "us-central1-a"},
	"ORG_ID":               {"ORG", "123456789"},
	"ORG_TARGET":           {"ORG_2", "987654321"},
	"ORG_DOMAIN":           {"ORG_DOMAIN", "example.com"},
	"CUST_ID":              {"CUST_ID", "C01234567"},
	"IDENTITY_USER":        {"IDENTITY_USER", "identity-user"},
	"BILLING_ACCT":         {"BILLING_ACCOUNT", "012345-6789AB-CDEF01"},
	"MASTER_BILLING_ACCT":  {"MASTER_BILLING_ACCOUNT", "012345-6789AB-CDEF01"},
	"SERVICE_ACCT":         {"SERVICE_ACCOUNT", "terraform@my-project.iam.gserviceaccount.com"},
	"CHRONICLE_ID":         {"CHRONICLE_INSTANCE_ID", "01234567-89ab-cdef-0123-456789abcdef"},
	"PAP_DESCRIPTION":      {"PUBLIC_AVERTISED_PREFIX_DESCRIPTION", "pap-description"},
}

// alsoRead has the other names under which Magic Modules' tests look for a variable.
var alsoRead = map[string][]string{
	"GOOGLE_PROJECT": {"GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT"},
	"GOOGLE_REGION":  {"GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"},
	"GOOGLE_ZONE":    {"GCLOUD_ZONE", "CLOUDSDK_COMPUTE_ZONE"},
}

// detailOf describes a symbol of test_env_vars. One that Magic Modules lacks is a variable's own name.
func detailOf(symbol, provider string) Detail {
	known, found := details[strings.TrimPrefix(symbol, ":")]
	if !found {
		return Detail{StandIn: strings.ToLower(strings.ReplaceAll(symbol, "_", "-")), Variables: []string{symbol}}
	}
	variable := strings.ToUpper(provider) + "_" + known.variable
	return Detail{StandIn: known.standIn, Variables: append([]string{variable}, alsoRead[variable]...)}
}

// Fill fills in the blanks of a step from ForTests. The error names a variable that is not set.
func (s Step) Fill(suffix string, getenv func(string) string) (string, error) {
	pairs := []string{SuffixBlank, suffix}
	for _, symbol := range slices.Sorted(maps.Keys(s.Details)) {
		value := ""
		for _, name := range s.Details[symbol].Variables {
			value = cmp.Or(value, getenv(name))
		}
		if value == "" {
			return "", fmt.Errorf("%s is not set", s.Details[symbol].Variables[0])
		}
		quoted := hcltext.Quote(value)
		pairs = append(pairs, blankFor(symbol), quoted[1:len(quoted)-1])
	}
	return strings.NewReplacer(pairs...).Replace(s.HCL), nil
}

func blankFor(symbol string) string { return "%{env." + strings.TrimPrefix(symbol, ":") + "}" }

// values are what a step's file is filled in with.
type values struct {
	suffix           string
	vars, names, env map[string]string
	// inPlain has the texts to replace in a plain file.
	inPlain map[string]string
}

func docValues(step *api.Step) values {
	v := values{suffix: "abc123", vars: step.Vars, names: step.ResourceIDVars, env: map[string]string{}}
	for name, symbol := range step.TestEnvVars {
		v.env[name] = detailOf(symbol, "").StandIn
	}
	return v
}

// testValues has blanks. In the older examples, vars are names too.
func testValues(step *api.Step, varsAreNames bool) values {
	v := values{suffix: SuffixBlank, env: map[string]string{}, inPlain: map[string]string{}}
	forTest := func(vars map[string]string, areNames bool) map[string]string {
		changed := map[string]string{}
		for name, value := range vars {
			changed[name] = value
			if override, isPlain := plainOverride(step.TestVarsOverrides[name]); isPlain {
				changed[name] = override
			} else if areNames && step.TestVarsOverrides[name] == "" {
				changed[name] = uniqueName(value)
			}
			v.inPlain[value] = changed[name]
		}
		return changed
	}
	v.vars, v.names = forTest(step.Vars, varsAreNames), forTest(step.ResourceIDVars, true)
	for name, symbol := range step.TestEnvVars {
		v.env[name], v.inPlain[name] = blankFor(symbol), blankFor(symbol)
	}
	return v
}

// uniqueName marks a name as a test's in Magic Modules' way. With the suffix it has at most 63 characters.
func uniqueName(name string) string {
	if strings.Contains(name, "-") {
		name = "tf-test-" + name
	} else if strings.Contains(name, "_") {
		name = "tf_test_" + name
	}
	const longest = 51
	return strings.ToValidUTF8(name[:min(len(name), longest)], "") + SuffixBlank
}

// goConstant matches the Go expressions in test_vars_overrides that need no Go to work out.
var goConstant = regexp.MustCompile(`^(?:(true|false|\d+)|("[^"]*")( *\+ *randomSuffix)?)$`)

func plainOverride(expression string) (value string, ok bool) {
	match := goConstant.FindStringSubmatch(expression)
	if match == nil {
		return "", false
	}
	text, _ := strconv.Unquote(match[2]) // there is none beside a number or a Boolean
	if match[3] != "" {
		text += SuffixBlank
	}
	return match[1] + text, true
}

// replaceTexts changes each string in a plain file, and each part of one between slashes, that has a
// replacement. Labels, keys and comments stay.
func replaceTexts(source []byte, replacements map[string]string) []byte {
	file, problems := hclsyntax.ParseConfig(source, "", hcl.InitialPos)
	if problems.HasErrors() {
		return source // CheckFiles reports it
	}
	var texts []hcl.Range
	keys := map[int]bool{}
	_ = hclsyntax.VisitAll(file.Body.(*hclsyntax.Body), func(node hclsyntax.Node) hcl.Diagnostics {
		if key, isKey := node.(*hclsyntax.ObjectConsKeyExpr); isKey {
			keys[key.Range().Start.Byte] = true
		}
		if template, isText := node.(*hclsyntax.TemplateExpr); isText && !keys[template.Range().Start.Byte] {
			for _, part := range template.Parts {
				if _, isLiteral := part.(*hclsyntax.LiteralValueExpr); isLiteral {
					texts = append(texts, part.Range())
				}
			}
		}
		return nil
	})
	slices.SortFunc(texts, func(a, b hcl.Range) int { return b.Start.Byte - a.Start.Byte })
	for _, at := range texts {
		parts := strings.Split(string(at.SliceBytes(source)), "/")
		for i, part := range parts {
			if replacement, found := replacements[part]; found && part != "" {
				parts[i] = replacement
			}
		}
		source = slices.Concat(source[:at.Start.Byte], []byte(strings.Join(parts, "/")), source[at.End.Byte:])
	}
	return source
}

// detailsIn describes each detail that some HCL has a blank for.
func detailsIn(text, provider string) (found map[string]Detail) {
	for _, match := range detailBlank.FindAllStringSubmatch(text, -1) {
		if found == nil {
			found = map[string]Detail{}
		}
		found[match[1]] = detailOf(match[1], provider)
	}
	return found
}
