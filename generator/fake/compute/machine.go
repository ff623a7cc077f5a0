package compute

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// This file has what follows from a machine type. Issues are those of hashicorp/terraform-provider-google.

// respelt has custom types and what the server calls them: issues 12681, 13672 and 6016, and
// hashicorp/terraform#20396.
var respelt = map[string]string{
	"n2-custom-4-32768": "n2-highmem-4", "n2-custom-16-131072": "n2-highmem-16", "n2d-custom-8-8192": "n2d-highcpu-8",
	"n2d-custom-2-10240-ext": "n2d-custom-2-10240", "custom-32-212992": "n1-highmem-32", "custom-32-212992-ext": "n1-highmem-32",
}

// hardware is what a machine type comes with.
type hardware struct {
	ssds, ssdSize int
	gpus          int
	gpuType       string
}

// included follows issue 19648, GoogleCloudPlatform/cloud-foundation-fabric#4148 and the tables of machine types.
var included = map[string]hardware{
	"z3-highmem-88":         {ssds: 12, ssdSize: 3000},
	"z3-highmem-176":        {ssds: 12, ssdSize: 3000},
	"z3-highmem-8-highlssd": {ssds: 1, ssdSize: 3000},
	"c3-standard-4-lssd":    {ssds: 1, ssdSize: 375},
	"a2-ultragpu-1g":        {ssds: 1, ssdSize: 375, gpus: 1, gpuType: "nvidia-a100-80gb"},
	"a2-highgpu-1g":         {gpus: 1, gpuType: "nvidia-tesla-a100"},
	"g2-standard-4":         {gpus: 1, gpuType: "nvidia-l4"},
}

// platforms has the CPU platforms that a series takes, besides Automatic: issues 15471 and 14945.
var platforms = map[string]*regexp.Regexp{
	"n1": regexp.MustCompile(`^Intel `), "n2": regexp.MustCompile(`^Intel (Cascade|Ice) Lake$`),
	"n2d": regexp.MustCompile(`^AMD `), "e2": regexp.MustCompile(`^$`),
}

func machineTypeOf(object fake.Object) string {
	return fake.LastSegment(fake.Text(object, "machineType"))
}

func hasGPUs(vm fake.Object) bool {
	return len(fake.Items(vm, "guestAccelerators")) > 0 || included[machineTypeOf(vm)].gpus > 0
}

func scratchDisks(vm fake.Object) []fake.Object {
	return slices.DeleteFunc(fake.Children(vm, "disks"), func(disk fake.Object) bool { return disk["type"] != "SCRATCH" })
}

// settleMachine respells an instance's machine type, and checks what must suit it.
func settleMachine(vm fake.Object) *fake.Response {
	name := machineTypeOf(vm)
	if other := respelt[name]; other != "" {
		vm["machineType"] = strings.TrimSuffix(fake.Text(vm, "machineType"), name) + other
	}
	series, _, _ := strings.Cut(name, "-")
	if platform := fake.Text(vm, "minCpuPlatform"); platform != "" && platforms[series] != nil && !platforms[series].MatchString(platform) {
		return invalid("resource.minCpuPlatform", platform, "The machine type "+name+" does not run on it.")
	}
	if hasGPUs(vm) && fake.Text(vm, "scheduling.onHostMaintenance") == "MIGRATE" {
		return invalid("resource.scheduling.onHostMaintenance", "MIGRATE", "An instance with GPUs cannot migrate.")
	}
	return nil
}

// includeHardware lists on a new instance what its machine type comes with.
func (c *call) includeHardware(vm fake.Object) {
	comes := included[machineTypeOf(vm)]
	if comes.gpus > 0 && vm["guestAccelerators"] == nil {
		put(vm, "guestAccelerators", []fake.Object{{"acceleratorType": c.zoneLink() + "/acceleratorTypes/" + comes.gpuType, "acceleratorCount": comes.gpus}})
	}
	for i := len(scratchDisks(vm)); i < comes.ssds; i++ {
		put(vm, "disks", append(fake.Children(vm, "disks"), fake.Object{
			"kind": "compute#attachedDisk", "type": "SCRATCH", "mode": "READ_WRITE", "boot": false, "autoDelete": true,
			"interface": "NVME", "deviceName": fmt.Sprint("local-ssd-", i), "index": len(fake.Items(vm, "disks")),
		}))
	}
	for _, disk := range scratchDisks(vm) {
		if comes.ssds > 0 {
			disk["diskSizeGb"] = fmt.Sprint(comes.ssdSize)
		}
	}
}

// includeInReservation does the same for a reservation's machines. No source shows whether the API
// does, so the fake takes the answer that is harder on a client.
func includeInReservation(properties fake.Object) {
	if other := respelt[machineTypeOf(properties)]; other != "" {
		properties["machineType"] = other
	}
	comes := included[machineTypeOf(properties)]
	if comes.gpus > 0 && properties["guestAccelerators"] == nil {
		put(properties, "guestAccelerators", []fake.Object{{"acceleratorType": comes.gpuType, "acceleratorCount": comes.gpus}})
	}
	for len(fake.Items(properties, "localSsds")) < comes.ssds {
		put(properties, "localSsds", append(fake.Children(properties, "localSsds"), fake.Object{"interface": "NVME", "diskSizeGb": comes.ssdSize}))
	}
}
