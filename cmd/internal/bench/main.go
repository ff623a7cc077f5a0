//go:build unix

// Command bench times tfloom and what it generates, as whole processes, and prints a Markdown table.
//
// TFLOOM_PEER may name a built Magic Modules generator that lies in its mmv1 folder, and
// TFLOOM_GOOGLE_PROVIDER a folder with HashiCorp's provider. Rows then have ratios.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

const beta = "terraform-provider-google-beta"

// bench holds what the groups of measurements share.
type bench struct {
	dir, tfloom string
	// corpus is a root with Magic Modules' definitions, without hooks.
	corpus string
	runs   int
	// last has the newest scratch path of each name, and made counts them all.
	last map[string]string
	made int
}

var groups = []struct {
	name string
	run  func(*bench)
}{
	{"generate", (*bench).generation}, {"scale", (*bench).scale}, {"commands", (*bench).commands}, {"shapes", (*bench).shapes},
	{"convert", (*bench).conversion}, {"plan", (*bench).plans}, {"verify", (*bench).verification}, {"build", (*bench).builds},
}

func main() {
	shared := flag.String("shared", "../shared", "the folder of third-party material")
	only := flag.String("only", "", "a regular expression for the groups to run")
	runs := flag.Int("runs", 5, "how often each command runs; the median is reported")
	flag.Parse()
	log.SetFlags(0)
	dir := must(os.MkdirTemp("", "tfloom-bench"))
	defer func() { _ = os.RemoveAll(dir) }()
	b := &bench{dir: dir, tfloom: filepath.Join(dir, "tfloom"), corpus: filepath.Join(dir, "corpus"), runs: *runs, last: map[string]string{}}
	execute(exec.Command("go", "build", "-o", b.tfloom, "./cmd/tfloom"))
	execute(exec.Command("python3", filepath.Join(*shared, "corpus/without-hooks"), filepath.Join(*shared, "corpus/products"), b.corpus))

	fmt.Printf("%d cores, %s/%s, %s\n\n", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	fmt.Print("| Work | tfloom | Peer | Ratio |\n|---|---|---|---|\n")
	for _, group := range groups {
		if must(regexp.MatchString(*only, group.name)) {
			group.run(b)
		}
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

// check panics, so that the scratch folder is still removed.
func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// cost is a command's wall time and peak memory.
type cost struct {
	wall time.Duration
	mib  int64
}

func (c cost) String() string {
	return fmt.Sprintf("%.3g s, %d MiB", c.wall.Seconds(), c.mib)
}

func execute(cmd *exec.Cmd) cost {
	start := time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		log.Panicf("%s: %v\n%s", cmd, err, out[max(len(out)-2000, 0):])
	}
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) >> 10 //nolint:unconvert // 32 bits on some systems
	if runtime.GOOS == "darwin" {
		peak >>= 10
	}
	return cost{time.Since(start), peak}
}

// job makes a command anew for each run, outside the timing.
type job = func() *exec.Cmd

// medians runs some commands several times. They take turns, so that a slow spell falls on all alike.
func (b *bench) medians(jobs ...job) []cost {
	costs, middle := make([][]cost, len(jobs)), make([]cost, len(jobs))
	for range b.runs {
		for i, prepare := range jobs {
			cmd := prepare()
			syscall.Sync() // so that no run pays for the files of the one before
			costs[i] = append(costs[i], execute(cmd))
		}
	}
	for i, runs := range costs {
		slices.SortFunc(runs, func(x, y cost) int { return cmp.Compare(x.wall, y.wall) })
		middle[i] = runs[len(runs)/2]
	}
	return middle
}

func (b *bench) median(prepare job) cost { return b.medians(prepare)[0] }

func (b *bench) time(program string, args ...string) cost {
	return b.median(func() *exec.Cmd { return exec.Command(program, args...) })
}

func row(cells ...any) {
	texts := make([]string, 4)
	for i, cell := range cells {
		texts[i] = fmt.Sprint(cell)
	}
	fmt.Println("| " + strings.Join(texts, " | ") + " |")
}

func ratio[N ~int | ~int64](over, under N) string {
	return fmt.Sprintf("%.1fx", float64(over)/float64(under))
}

// fresh returns a scratch path that has never been used. Nothing is deleted until the end, because a
// file system can be slow for some time after thousands of files have gone.
func (b *bench) fresh(name string) string {
	b.made++
	b.last[name] = filepath.Join(b.dir, fmt.Sprint(b.made, "-", name))
	return b.last[name]
}

func write(path, content string) {
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(os.WriteFile(path, []byte(content), 0o666))
}

func read(path string) string { return string(must(os.ReadFile(path))) }
