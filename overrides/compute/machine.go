package compute

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// memoryPerCPU has the MB that the predefined types give each virtual CPU, in the series that also
// have custom types.
var memoryPerCPU = map[string]map[string]int{
	"n1":  {"standard": 3840, "highmem": 6656},
	"e2":  {"standard": 4096, "highmem": 8192, "highcpu": 1024},
	"n2":  {"standard": 4096, "highmem": 8192, "highcpu": 1024},
	"n2d": {"standard": 4096, "highmem": 8192, "highcpu": 1024},
	"n4":  {"standard": 4096, "highmem": 8192, "highcpu": 2048},
	"n4a": {"standard": 4096, "highmem": 8192, "highcpu": 2048},
	"n4d": {"standard": 4096, "highmem": 8192, "highcpu": 2048},
	"g2":  {"standard": 4096},
}

var (
	sharedCoreMemory = map[string]int{"e2-micro": 1024, "e2-small": 2048, "e2-medium": 4096}

	predefinedType = regexp.MustCompile(`^(\w+)-([a-z]+)-(\d+)$`)
	customType     = regexp.MustCompile(`^(?:(\w+)-)?custom-(\w+-\d+)(?:-ext)?$`)
	// In these series local SSDs are chosen, or there are none. In the others they come with the type.
	choosesSSDs = regexp.MustCompile(`^(custom|f1|g1|e2|n1|n2|n2d|n4\w?|t2[ad]|c2|c2d|m1|m3|g2|g4|a2-(high|mega)gpu)-`)
	// These series come with their GPUs.
	includesGPUs = regexp.MustCompile(`^(a\d|g[2-9])\w*-`)
)

// shapeOf spells a machine type as the custom type of the same size, if its series has one.
func shapeOf(machineType any) string {
	name := mapping.LastSegment(mapping.Text(machineType))
	if m := customType.FindStringSubmatch(name); m != nil {
		return cmp.Or(m[1], "n1") + "-custom-" + m[2]
	}
	if memory := sharedCoreMemory[name]; memory > 0 {
		return fmt.Sprintf("e2-custom-%s-%d", strings.TrimPrefix(name, "e2-"), memory)
	}
	if m := predefinedType.FindStringSubmatch(name); m != nil && memoryPerCPU[m[1]][m[2]] > 0 {
		cpus, _ := strconv.Atoi(m[3]) // it is all digits
		return fmt.Sprintf("%s-custom-%d-%d", m[1], cpus, cpus*memoryPerCPU[m[1]][m[2]])
	}
	return name
}

// SameMachineType compares types by their size. The server answers with the predefined type that a
// custom one equals, and drops an -ext that the memory does not need.
func SameMachineType(_ *mapping.Scope, state, config any) bool {
	return shapeOf(state) == shapeOf(config)
}

func machineTypeOf(s *mapping.Scope) string {
	return mapping.LastSegment(mapping.Text(s.Get("machine_type")))
}

// IncludedSSDs accepts the local SSDs that the server lists for a machine type that comes with them.
// Their number and size are the type's, whatever is written.
func IncludedSSDs(s *mapping.Scope, state, _ any) bool {
	return !mapping.IsEmpty(state) && !choosesSSDs.MatchString(machineTypeOf(s))
}

// IncludedGPUs accepts the GPUs that the server lists for a machine type that comes with them.
func IncludedGPUs(s *mapping.Scope, state, config any) bool {
	return mapping.IsEmpty(state) != mapping.IsEmpty(config) && includesGPUs.MatchString(machineTypeOf(s))
}

// SpotIsPreemptible accepts the flag that the server sets on a Spot instance.
func SpotIsPreemptible(s *mapping.Scope, state, _ any) bool {
	return state == true && s.Attrs["provisioning_model"] == "SPOT"
}

// releasesPlatform reports whether an update changes both the machine type and a CPU platform that
// is set. The API refuses a type and a platform that disagree, even between two calls.
func releasesPlatform(run *lifecycle.Run) bool {
	return !isAutomatic(run.Prior["min_cpu_platform"]) && shapeOf(run.Prior["machine_type"]) != shapeOf(run.Attrs["machine_type"])
}

func isAutomatic(platform any) bool {
	return mapping.IsEmpty(platform) || strings.EqualFold(mapping.Text(platform), "Automatic")
}

// ReleasePlatform sends Automatic, which suits every machine type, only before a change of type.
func ReleasePlatform(_ context.Context, run *lifecycle.Run) error {
	if !releasesPlatform(run) {
		run.Request = nil
	}
	return nil
}

// SetPlatform drops the request if ReleasePlatform has sent the same.
func SetPlatform(_ context.Context, run *lifecycle.Run) error {
	if releasesPlatform(run) && isAutomatic(run.Attrs["min_cpu_platform"]) {
		run.Request = nil
	}
	return nil
}
