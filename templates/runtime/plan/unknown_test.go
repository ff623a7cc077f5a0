package plan_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// replaced copies v with one leaf in place of another.
func replaced(v, from, to any) any {
	switch v := mapping.Known(v).(type) {
	case []any:
		for i, item := range v {
			v[i] = replaced(item, from, to)
		}
		return v
	case mapping.Object:
		for k, item := range v {
			v[k] = replaced(item, from, to)
		}
		return v
	}
	if v == from {
		return to
	}
	return v
}

// honours is Terraform's test of the plan that is made again at apply: known values stay.
func honours(final, first any) bool {
	switch first := first.(type) {
	case []any:
		ok := len(first) == len(mapping.Items(final))
		for i, item := range first {
			ok = ok && honours(mapping.Items(final)[i], item)
		}
		return ok
	case mapping.Object:
		ok := mapping.AsObject(final) != nil
		for k, item := range first {
			ok = ok && honours(mapping.AsObject(final)[k], item)
		}
		return ok
	}
	return mapping.IsUnknown(first) || reflect.DeepEqual(first, final)
}

// consistent plans with each leaf that equals late unknown, and then with it known.
func consistent(t *testing.T, r *mapping.Resource, state, config mapping.Object, late any) mapping.Object {
	t.Helper()
	first, err := plan.Make(r, settings, state, mapping.AsObject(replaced(config, late, mapping.Unknown)), &mapping.PrivateState{})
	if err != nil {
		t.Fatal(err)
	}
	final, _ := plan.Make(r, settings, state, config, &mapping.PrivateState{})
	if len(first.Replace) == 0 && !honours(final.Planned, first.Planned) {
		t.Errorf("planned\n%v, and at apply\n%v", first.Planned, final.Planned)
	}
	return first.Planned
}

func TestPlanHoldsWhenAnUnknownTurnsOutUnchanged(t *testing.T) {
	for name, c := range map[string]struct{ state, config string }{
		"zero from SDKv2":   {`'network':'x','auto':false,'meta':{}`, `'network':'x'`},
		"zero not in state": {`'network':'x'`, `'network':'x','auto':false`},
		"list reordered":    {`'zones':['x','a']`, `'zones':['a','x']`},
		"blocks reordered":  {`'marks':[{'key':'a','value':'x'},{'key':'b'}]`, `'marks':[{'key':'b'},{'key':'a','value':'x'}]`},
		"key of a block":    {`'marks':[{'key':'x','value':''}]`, `'marks':[{'key':'x'}],'auto':true`},
	} {
		t.Run(name, func(t *testing.T) {
			planned := consistent(t, table, object(t, `'project':'demo','seed':'s',`+c.state), object(t, `'seed':'s',`+c.config), "x")
			if planned["seed"] != "s" || planned["project"] != "demo" {
				t.Errorf("unknown spread: %v", planned)
			}
		})
	}
}

func TestRandomPlansHoldAtApply(t *testing.T) {
	for seed := range uint64(2000) {
		f, value := randomField(rand.New(rand.NewPCG(seed, 2)), "f", 2)
		r := &mapping.Resource{Fields: mapping.Fields{f}}
		config := mapping.Object{"f": value()}
		state, _ := create(t, r, config, nil)
		if consistent(t, r, mapping.AsObject(replaced(state, false, nil)), config, "a"); t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

func TestValueWithAnUnknownBoundIsUnknown(t *testing.T) {
	r := &mapping.Resource{Fields: mapping.Fields{
		{Name: "min", API: "min", Kind: mapping.Int}, {Name: "size", API: "size", Kind: mapping.Int, AtLeast: "min"},
	}}
	consistent(t, r, mapping.Object{"min": int64(1), "size": int64(1)}, mapping.Object{"min": int64(2), "size": int64(1)}, int64(2))
}

// Otherwise whatever refers to the field is planned with "", and gets something else at apply.
func TestEmptyComputedStringIsUnknownAtCreate(t *testing.T) {
	result, err := plan.Make(table, settings, nil, object(t, `'ip':'','project':'','parent':'projects/x/parents/p'`), nil)
	if err != nil || !mapping.IsUnknown(result.Planned["ip"]) || result.Planned["project"] != "x" {
		t.Errorf("error %v, planned %v", err, result.Planned)
	}
}
