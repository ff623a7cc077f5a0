// Package eks holds the hooks of the EKS product.
package eks

import (
	"errors"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// EmptyListsAreUnset takes [] for no value in the lists that EKS fills when they are empty. No request
// could empty them again, so each plan would try to, and for instance types by replacing the group.
func EmptyListsAreUnset(change *lifecycle.Change) error {
	if change.Prior == nil || !change.Changed {
		return nil
	}
	restored := false
	restore := func(config, planned, prior mapping.Object, name string) {
		if config[name] != nil && mapping.IsEmpty(config[name]) && !mapping.IsEmpty(prior[name]) {
			planned[name], restored = prior[name], true
			change.Replace = slices.DeleteFunc(change.Replace, func(path plan.Path) bool { return path[0] == name })
		}
	}
	vpc := func(attrs mapping.Object) mapping.Object { return mapping.First(attrs["vpc_config"]) }
	restore(change.Config, change.Planned, change.Prior, "instance_types")
	restore(vpc(change.Config), vpc(change.Planned), vpc(change.Prior), "public_access_cidrs")
	if restored {
		change.Changed = false
		for name, v := range change.Planned {
			change.Changed = change.Changed || name != "id" && !alike(change.Prior[name], v)
		}
	}
	return nil
}

// alike compares two values, and takes null for empty.
func alike(a, b any) bool {
	if objectA, objectB := mapping.AsObject(a), mapping.AsObject(b); objectA != nil || objectB != nil {
		for _, object := range []mapping.Object{objectA, objectB} {
			for key := range object {
				if !alike(objectA[key], objectB[key]) {
					return false
				}
			}
		}
		return !mapping.IsUnknown(b)
	}
	if itemsA, itemsB := mapping.Items(a), mapping.Items(b); len(itemsA)+len(itemsB) > 0 {
		return slices.EqualFunc(itemsA, itemsB, alike)
	}
	return mapping.IsEmpty(a) && mapping.IsEmpty(b) || mapping.Text(a) == mapping.Text(b) && !mapping.IsUnknown(b)
}

// refusals gathers the reasons for which EKS would refuse a plan.
type refusals []string

func (r *refusals) when(refused bool, reason string) {
	if refused {
		*r = append(*r, reason)
	}
}

// report fails the plan of a new object. For one that exists it only warns: the cause may be drift,
// and an error would stop every other change, and a destroy too.
func (r refusals) report(change *lifecycle.Change) error {
	if change.Prior == nil && len(r) > 0 {
		return errors.New("EKS would refuse this: " + strings.Join(r, "; "))
	}
	for _, reason := range r {
		if len(change.Replace) == 0 {
			change.Warnings = append(change.Warnings, "The apply will fail: "+reason)
		}
	}
	return nil
}

// isSet reports whether a value is known to be other than empty.
func isSet(v any) bool { return !mapping.IsUnknown(v) && !mapping.IsEmpty(v) }
