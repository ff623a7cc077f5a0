//go:build conformance

package conversion

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// converted is one of our assets, with where it comes from.
type converted struct {
	asset mapping.Object
	side  *side
	// resource is the Terraform type.
	resource string
}

var (
	unknownPart  = regexp.MustCompile(`/placeholder-[^/]+`)
	resourceType = regexp.MustCompile(`google_\w+`)
)

func nameOf(asset any) string {
	return unknownPart.ReplaceAllString(mapping.Text(mapping.Dig(asset, "name")), "/placeholder-foobar")
}

// convertAll runs each converter on a plan, and returns the assets by module and then by name.
func convertAll(sides []*side, plan []byte) map[string]map[string]converted {
	modules := map[string]map[string]converted{}
	for _, s := range sides {
		assets, _ := s.Assets(plan, "--project", project, "--ancestry", ancestry, "--offline")
		for _, asset := range assets {
			address, module := mapping.Text(mapping.Dig(asset, "tfplan_address.0")), ""
			if rest, nested := strings.CutPrefix(address, "module."); nested {
				module, address, _ = strings.Cut(rest, ".")
			}
			if modules[module] == nil {
				modules[module] = map[string]converted{}
			}
			modules[module][nameOf(asset)] = converted{mapping.AsObject(asset), s, resourceType.FindString(address)}
		}
	}
	return modules
}

// TestUpstream compares every case, and fails on a difference that no rule explains. With -v it
// prints the outcome of each.
func TestUpstream(t *testing.T) {
	sides := []*side{corpus(t), shipped(t)}
	var report report
	configs := glob(t, "tfplan2cai/*/*.tf")
	current := convertAll(sides, planAll(t, configs))
	for _, path := range configs {
		report.compare(t, "tfplan2cai/"+stem(path), render(t, strings.TrimSuffix(path, ".tf")+".json"), current[stem(path)])
	}
	for _, path := range glob(t, "plans-2023/*/*.tfplan.json") {
		report.compare(t, "plans-2023/"+stem(path), render(t, strings.Replace(path, ".tfplan", "", 1)), convertAll(sides, render(t, path))[""])
	}
	for _, path := range glob(t, "resolver-plans/*.json") {
		report.convertOnly(t, "resolver-plans/"+stem(path), render(t, path), sides)
	}
	report.compareHCL(t, "compute_forwarding_rule", sides[0])
	report.compareHCL(t, "full_compute_instance", sides[1])
	report.roundTrip(t, sides[0])
	t.Run("secrets", func(t *testing.T) { withholdsSecrets(t, sides) })
	t.Log("\n" + report.String())
}

// report gathers a line for each asset, and counts outcomes by group.
type report struct {
	lines  []string
	counts map[string]int
}

func (r *report) add(group, outcome, line string) {
	if r.counts == nil {
		r.counts = map[string]int{}
	}
	r.counts[group+": "+outcome]++
	r.lines = append(r.lines, line)
}

func (r *report) String() string {
	var totals []string
	for _, key := range slices.Sorted(maps.Keys(r.counts)) {
		totals = append(totals, fmt.Sprintf("%3d %s", r.counts[key], key))
	}
	return strings.Join(slices.Concat(totals, []string{""}, r.lines), "\n") + "\n"
}

// judge adds the outcome of one asset or block.
func (r *report) judge(t *testing.T, group, subject string, diffs []difference, rules []rule) {
	var reasons []string
	for _, d := range diffs {
		if i := slices.IndexFunc(rules, func(r rule) bool { return r.explains(d) }); i >= 0 {
			reasons = append(reasons, "\n    "+d.path+": "+rules[i].name)
		} else {
			t.Errorf("%s: %s is %#v, but upstream has %#v", subject, d.path, d.got, d.want)
		}
	}
	outcome := "equal"
	if len(diffs) > 0 {
		outcome = "differs by rule"
	}
	r.add(group, outcome, subject+": "+outcome+strings.Join(reasons, ""))
}

func (r *report) compare(t *testing.T, name string, expected []byte, got map[string]converted) {
	var want []any
	rig.Must(t, json.Unmarshal(expected, &want))
	for _, asset := range want {
		kind := mapping.Text(mapping.Dig(asset, "asset_type"))
		ours, found := got[nameOf(asset)]
		if delete(got, nameOf(asset)); !found && kind == "iam.googleapis.com/ServiceAccount" {
			r.add("assets", "no definition", name+" "+kind+": no definition")
			continue
		} else if !found {
			t.Errorf("%s: there is no asset %s", name, nameOf(asset))
			continue
		}
		for _, path := range []string{"asset_type", "ancestry_path", "resource.parent", "resource.discovery_name"} {
			if want, got := mapping.Dig(asset, path), mapping.Dig(ours.asset, path); want != got {
				t.Errorf("%s: %s is %v, but upstream has %v", name, path, got, want)
			}
		}
		group := "assets of the corpus"
		if ours.side.missing[ours.resource] != nil {
			group = "assets of the corpus, with missing hooks taken out"
		} else if ours.side.shipped {
			group = "assets of the shipped definitions"
		}
		diffs := differences(difference{converted: ours}, mapping.AsObject(mapping.Dig(asset, "resource.data")), mapping.Dig(ours.asset, "resource.data"))
		r.judge(t, group, name+" "+kind, diffs, assetRules)
	}
	for extra := range got {
		t.Errorf("%s: upstream has no asset %s", name, extra)
	}
}

// convertOnly checks a plan that has no expectation: each resource with a definition has an asset.
func (r *report) convertOnly(t *testing.T, name string, plan []byte, sides []*side) {
	var doc mapping.Object
	rig.Must(t, json.Unmarshal(plan, &doc))
	want, got := 0, 0
	for _, change := range mapping.Items(doc["resource_changes"]) {
		kind := mapping.Text(mapping.Dig(change, "type"))
		if slices.ContainsFunc(sides, func(s *side) bool { return s.resources[kind] != nil }) && mapping.Dig(change, "mode") == "managed" {
			want++
		}
	}
	for _, assets := range convertAll(sides, plan) {
		got += len(assets)
	}
	if got != want || got == 0 {
		t.Errorf("%s gives %d assets for %d resources", name, got, want)
	}
	r.add("plans with no expectation", "converted", fmt.Sprintf("%s: %d assets", name, got))
}

// difference is one place where two values are not equal. Its path has no list indexes.
type difference struct {
	converted
	path      string
	want, got any
}

func differences(at difference, want, got any) (list []difference) {
	wantObject, gotObject := mapping.AsObject(want), mapping.AsObject(got)
	_, isObject := want.(mapping.Object)
	switch wantItems, gotItems := mapping.Items(want), mapping.Items(got); {
	case reflect.DeepEqual(want, got):
	case isObject && gotObject != nil:
		keys := slices.Concat(slices.Collect(maps.Keys(wantObject)), slices.Collect(maps.Keys(gotObject)))
		for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
			inner := at
			inner.path = strings.TrimPrefix(at.path+"."+key, ".")
			list = append(list, differences(inner, wantObject[key], gotObject[key])...)
		}
	case len(wantItems) > 0 && len(wantItems) == len(gotItems) && mapping.AsObject(wantItems[0]) != nil && !reordered(want, got):
		for i := range wantItems {
			list = append(list, differences(at, wantItems[i], gotItems[i])...)
		}
	default:
		at.want, at.got = want, got
		list = append(list, at)
	}
	return list
}
