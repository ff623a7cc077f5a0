// Package weave upgrades older threads: thread_id became name, material became fibre and then
// fiber, and strands became plies.
package weave

import "github.com/tfloom/tfloom/templates/runtime/mapping"

func renamed(stored mapping.Object, from, to string) (mapping.Object, error) {
	stored[to] = stored[from]
	delete(stored, from)
	return stored, nil
}

func MigrateThread(stored mapping.Object) (mapping.Object, error) {
	return renamed(stored, "material", "fibre")
}

func ResourceWeaveThreadUpgradeV1(stored mapping.Object) (mapping.Object, error) {
	return renamed(stored, "fibre", "fiber")
}

func ResourceWeaveThreadUpgradeV2(stored mapping.Object) (mapping.Object, error) {
	return renamed(stored, "strands", "plies")
}

func IdentityWeaveThreadUpgradeV1(stored mapping.Object) (mapping.Object, error) {
	return renamed(stored, "thread_id", "name")
}
