package builtin

import (
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// This file has the hooks for a field that an update can change in one direction only. Each takes a
// dotted path, which may lead through single blocks.

// replaceIf forces replacement for a change that goes the wrong way. The planner then spares the
// object if the cause is drift.
func replaceIf(path string, wrongWay func(before, after any) bool) lifecycle.PlanHook {
	return func(change *lifecycle.Change) error {
		before, after := mapping.Dig(change.Prior, path), mapping.Dig(change.Planned, path)
		if mapping.IsEmpty(before) || !wrongWay(before, after) {
			return nil
		}
		var steps plan.Path
		for name := range strings.SplitSeq(path, ".") {
			steps = append(steps, name, 0)
		}
		change.Replace = append(change.Replace, steps[:len(steps)-1])
		return nil
	}
}

// OnlyGains is for a switch that cannot be turned off, or a list of values that cannot lose one.
func OnlyGains(path string) lifecycle.PlanHook {
	return replaceIf(path, func(before, after any) bool {
		if mapping.HasUnknown(after) {
			return false
		}
		if before == true {
			return after != true
		}
		return slices.ContainsFunc(mapping.Texts(before), func(item string) bool {
			return !slices.Contains(mapping.Texts(after), item)
		})
	})
}

// OnlyWidens is for a CIDR range that can only become one which holds it.
func OnlyWidens(path string) lifecycle.PlanHook {
	return replaceIf(path, func(before, after any) bool {
		have, errHave := netip.ParsePrefix(mapping.Text(before))
		want, errWant := netip.ParsePrefix(mapping.Text(after))
		if errHave != nil || errWant != nil {
			return false
		}
		return want.Bits() > have.Bits() || !want.Contains(have.Addr())
	})
}

// OnlyUpgrades is for a version that cannot be lowered. Its start, such as 7 for 7.2, is not lower.
func OnlyUpgrades(path string) lifecycle.PlanHook {
	return replaceIf(path, func(before, after any) bool {
		have, want := VersionNumbers(mapping.Text(before)), VersionNumbers(mapping.Text(after))
		shared := min(len(have), len(want))
		return slices.Compare(want[:shared], have[:shared]) < 0
	})
}

var digits = regexp.MustCompile(`\d+`)

// VersionNumbers returns the numbers in a version such as 1.33.2-rc.1 or REDIS_7_2. An alias has none.
func VersionNumbers(version string) (numbers []int) {
	for _, text := range digits.FindAllString(version, -1) {
		n, _ := strconv.Atoi(text) // one too long to parse becomes the largest
		numbers = append(numbers, n)
	}
	return numbers
}

// SetOnce is for a value that an update can add or take away, but not exchange for another.
func SetOnce(path string) lifecycle.PlanHook {
	return replaceIf(path, func(before, after any) bool {
		return mapping.IsUnknown(after) || !mapping.IsEmpty(after) && mapping.Text(after) != mapping.Text(before)
	})
}

// NeverGoesBack is for a field that the API moves through the listed values only in their order, and
// that is not worth a replacement. It warns and does not fail the plan, since the cause may be drift
// and an error would also stop a destroy.
func NeverGoesBack(path, order string) lifecycle.PlanHook {
	values := split(order, ",")
	return func(change *lifecycle.Change) error {
		before := mapping.Text(mapping.Dig(change.Prior, path))
		after := mapping.Text(mapping.Dig(change.Planned, path))
		to := slices.Index(values, after)
		if to >= 0 && to < slices.Index(values, before) && len(change.Replace) == 0 {
			warning := fmt.Sprintf("The apply will fail: %s cannot go back from %s to %s", path, before, after)
			change.Warnings = append(change.Warnings, warning)
		}
		return nil
	}
}
