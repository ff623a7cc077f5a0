//go:build unix

package conversion_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// BenchmarkConvert times the command from file to file. The plan is a real one of testdata/estate.tf,
// with its resources repeated under new names.
func BenchmarkConvert(b *testing.B) {
	c := newCloud(b)
	sample := c.workspace(rig.Read(b, "testdata", "estate.tf")).PlanJSON()
	for _, n := range []int{1_000, 10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			dir := b.TempDir()
			plan, assets, hcl := filepath.Join(dir, "plan.json"), filepath.Join(dir, "assets.json"), filepath.Join(dir, "main.tf")
			writePlan(b, plan, sample, n)
			b.Run("tfplan2cai", func(b *testing.B) { measure(b, c.Binary, "tfplan2cai", plan, assets, `"asset_type"`, n) })
			b.Run("cai2hcl", func(b *testing.B) {
				if _, err := os.Stat(assets); err != nil {
					rig.Must(b, exec.Command(c.Binary, "tfplan2cai", "convert", plan, "--output-path", assets).Run())
				}
				measure(b, c.Binary, "cai2hcl", assets, hcl, "\nimport {", n)
			})
		})
	}
}

// measure runs a conversion, and checks that its output has a mark for each resource.
func measure(b *testing.B, binary, command, in, out, mark string, n int) {
	var state *os.ProcessState
	for b.Loop() {
		rig.Must(b, os.RemoveAll(out))
		cmd := exec.Command(binary, command, "convert", in, "--output-path", out)
		if messages, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%.1000s", err, messages)
		}
		state = cmd.ProcessState
	}
	text, err := os.ReadFile(out)
	if got := strings.Count(string(text), mark); got != n {
		b.Fatalf("%d resources converted: %v", got, err)
	}
	input, err := os.Stat(in)
	rig.Must(b, err)
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	b.ReportMetric((state.UserTime() + state.SystemTime()).Seconds(), "cpu-s")
	b.ReportMetric(peak/1e6, "peak-MB")
	b.ReportMetric(float64(input.Size())/1e6, "input-MB")
}

// writePlan writes a plan with n instances, as if the sample's configuration were a module that is
// called many times.
func writePlan(b *testing.B, path string, sample []byte, n int) {
	var plan mapping.Object
	rig.Must(b, json.Unmarshal(sample, &plan))
	file, err := os.Create(path)
	rig.Must(b, err)
	w := bufio.NewWriter(file)
	// A failed write is reported by Flush.
	write := func(text string, v any) {
		data, _ := json.Marshal(v)
		_, _ = w.WriteString(text)
		_, _ = w.Write(data)
	}
	repeat := func(before, list, values string) {
		items := mapping.Items(mapping.Dig(plan, list))
		for i := range n {
			item, module := mapping.AsObject(mapping.Known(items[i%len(items)])), fmt.Sprintf("module.estate[%d]", i/len(items))
			item["address"], item["module_address"] = module+"."+mapping.Text(item["address"]), module
			mapping.Put(item, values+".name", fmt.Sprint(mapping.Dig(item, values+".name"), "-", i))
			write(before, item)
			before = ","
		}
	}
	write(`{"format_version":`, plan["format_version"])
	repeat(`,"planned_values":{"root_module":{"resources":[`, "planned_values.root_module.resources", "values")
	repeat(`]}},"resource_changes":[`, "resource_changes", "change.after")
	config := mapping.AsObject(plan["configuration"])
	config["root_module"] = mapping.Object{"module_calls": mapping.Object{"estate": mapping.Object{"module": config["root_module"]}}}
	write(`],"configuration":`, config)
	rig.Must(b, w.WriteByte('}'))
	rig.Must(b, w.Flush())
	rig.Must(b, file.Close())
}
