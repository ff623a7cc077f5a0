package sample

import (
	"bytes"
	"cmp"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"
)

// regionTag matches the comments that mark excerpts for Google's site.
var regionTag = regexp.MustCompile(`(?m)^# \[(START|END) \w+\]$\n?`)

// expand runs one of Magic Modules' sample templates.
func expand(name string, source []byte, step, label string, with values) ([]byte, error) {
	tmpl, err := template.New(name).Option("missingkey=zero").Funcs(template.FuncMap{"index": lookup}).Parse(string(source))
	if err != nil {
		return nil, err
	}
	var out limitedBuffer
	err = tmpl.Execute(&out, struct {
		Name, PrimaryResourceId           string
		Vars, ResourceIdVars, TestEnvVars map[string]string
	}{step, cmp.Or(label, "example"), with.vars, with.names, with.env})
	if err != nil {
		return nil, err
	}

	values := map[string]string{"random_suffix": with.suffix, "randomSuffix": with.suffix}
	for _, vars := range []map[string]string{with.env, with.vars, with.names} {
		maps.Copy(values, vars)
	}
	return fillIn(regionTag.ReplaceAllString(out.data.String(), ""), values)
}

// harnessValue matches %{name}, which Magic Modules' tests fill in before they run a sample.
var harnessValue = regexp.MustCompile(`%+\{(\w+)\}`)

// directives are the words that HCL itself allows alone in %{}.
var directives = []string{"else", "endif", "endfor"}

// fillIn does what Magic Modules' test harness would, without which a sample may not be HCL.
func fillIn(hcl string, values map[string]string) ([]byte, error) {
	var out limitedBuffer
	done := 0
	for _, at := range harnessValue.FindAllStringSubmatchIndex(hcl, -1) {
		name, escaped := hcl[at[2]:at[3]], hcl[at[0]+1] == '%'
		if escaped || slices.Contains(directives, name) {
			continue
		}
		if _, err := io.WriteString(&out, hcl[done:at[0]]+lookup(values, name)); err != nil {
			return nil, err
		}
		done = at[1]
	}
	hcl = out.data.String() + hcl[done:]

	// A value that is written as a Go string has quotes, and the template may put it in more.
	for _, value := range values {
		if len(value) > 2 && value[0] == '"' && value[len(value)-1] == '"' {
			hcl = strings.ReplaceAll(hcl, `"`+value+`"`, value)
		}
	}
	return []byte(hcl), nil
}

// lookup is index, but for a variable that the step lacks it gives a name rather than nothing.
// Magic Modules lets many of those through.
func lookup(vars map[string]string, name string) string {
	if value, ok := vars[name]; ok {
		return value
	}
	return strings.ReplaceAll(name, "_", "-")
}

type limitedBuffer struct{ data bytes.Buffer }

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if b.data.Len()+len(p) > maxSize {
		return 0, errTooLarge
	}
	return b.data.Write(p)
}
