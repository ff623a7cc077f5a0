package output

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// killedRun is a run in a process of its own, which is killed after a number of steps.
type killedRun struct {
	root  string
	seed  uint64
	steps int64
	// fails makes the run's last move fail, so that the steps include putting everything back.
	fails bool
}

const (
	runVariable = "TFLOOM_TEST_KILLED_RUN"
	runFormat   = "%q %d %d %t"
)

func TestMain(m *testing.M) {
	if text := os.Getenv(runVariable); text != "" {
		if err := runUntilKilled(text); err != nil {
			fmt.Println(err)
		}
		return
	}
	m.Run()
}

func runUntilKilled(text string) error {
	var run killedRun
	if _, err := fmt.Sscanf(text, runFormat, &run.root, &run.seed, &run.steps, &run.fails); err != nil {
		return err
	}
	self, err := os.FindProcess(os.Getpid())
	if err != nil {
		return err
	}
	var steps atomic.Int64
	afterStep = func() {
		if steps.Add(1) >= run.steps {
			_ = self.Kill()
			select {}
		}
	}
	if !run.fails {
		return generate(run.root, run.seed)
	}
	blocked := &Plan{Dir: run.root, Changes: []Change{{Path: "p", Action: Create}}}
	if generate(run.root, run.seed, blocked) == nil {
		return errors.New("a file replaced a folder")
	}
	return nil
}

// start reports whether the run was killed before its end.
func (run killedRun) start(t *testing.T) bool {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), runVariable+"="+fmt.Sprintf(runFormat, run.root, run.seed, run.steps, run.fails))
	out, err := cmd.CombinedOutput()
	if len(out) > 0 || cmd.ProcessState == nil {
		t.Fatalf("%+v: %v\n%s", run, err, out)
	}
	return err != nil
}

// generate writes the two downstreams that a seed gives. The file "always" differs for every seed.
func generate(root string, seed uint64, more ...*Plan) error {
	unlock, err := Lock(context.Background(), root, nil)
	if err != nil {
		return err
	}
	defer unlock()
	if err := Recover(root); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var plans []*Plan
	for _, name := range []string{"p", "q"} {
		files := randomFiles(random)
		files[0].Data = fmt.Append(nil, seed)
		dir := filepath.Join(root, name)
		if err := Recover(dir); err != nil {
			return err
		}
		plan, err := NewPlan(dir, files, nil)
		if err != nil {
			return err
		}
		plans = append(plans, plan)
	}
	return Apply(append(plans, more...), false)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func generated(t *testing.T, seed uint64) string {
	root := t.TempDir()
	must(t, generate(root, seed))
	return root
}

func TestRunAfterAKillAtEachStep(t *testing.T) {
	for seed, name := range []string{"first run", "update", "another update", "failed update"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			seed := uint64(seed) * 10
			random := rand.New(rand.NewPCG(seed, 1))
			// The next run has the definitions from before the killed one, the same, or newer ones.
			var want [3]map[string]string
			for i := range want {
				want[i] = contents(t, generated(t, seed+uint64(i)))
			}
			run := killedRun{seed: seed + 1, fails: name == "failed update"}
			for killed := true; killed; {
				run.root = t.TempDir()
				if name != "first run" {
					must(t, generate(run.root, seed))
				}
				run.steps++
				killed = run.start(t)
				if random.IntN(2) == 0 {
					killedRun{root: run.root, seed: seed + 3, steps: 1 + random.Int64N(30)}.start(t)
				}
				next := random.IntN(len(want))
				if err := generate(run.root, seed+uint64(next)); err != nil {
					t.Fatalf("after a kill at step %d: %v", run.steps, err)
				}
				if diff := cmp.Diff(want[next], contents(t, run.root)); diff != "" {
					t.Fatalf("after a kill at step %d (-a clean run +this):\n%s", run.steps, diff)
				}
			}
			if run.steps < 20 {
				t.Errorf("the run had only %d steps", run.steps)
			}
		})
	}
}

func TestEditAfterAKillIsProtected(t *testing.T) {
	t.Parallel()
	run := killedRun{seed: 2}
	for killed := true; killed; {
		run.root = generated(t, 1)
		run.steps++
		killed = run.start(t)
		edited := filepath.Join(run.root, "p", "always")
		must(t, os.WriteFile(edited, []byte("mine"), 0o666))
		err := generate(run.root, 3)
		if err == nil || strings.Count(err.Error(), "\n") != 1 || !strings.HasSuffix(err.Error(), edited+" was edited by hand") {
			t.Fatalf("after a kill at step %d, the one edit should stop the run, but it gave: %v", run.steps, err)
		}
		if got := contents(t, run.root)["p/always"]; got != "mine" {
			t.Fatalf("after a kill at step %d, the edit became %q", run.steps, got)
		}
	}
}

func TestJournalStaysInItsFolder(t *testing.T) {
	for _, text := range []string{
		`{"suffix": "", "moves": [{"path": "always", "action": "create"}]}`,
		`{"suffix": ".tfloom-A", "moves": [{"path": "../q/always", "action": "create"}]}`,
	} {
		root := generated(t, 1)
		must(t, os.WriteFile(filepath.Join(root, "p", journalName), []byte(text), 0o666))
		before := contents(t, root)
		if err := generate(root, 2); err == nil || !strings.Contains(err.Error(), "was not written by this tfloom") {
			t.Errorf("%s gave: %v", text, err)
		}
		if diff := cmp.Diff(before, contents(t, root)); diff != "" {
			t.Errorf("%s changed files:\n%s", text, diff)
		}
	}
}

func TestLockWaitsForItsHolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "out")
	unlock, err := Lock(t.Context(), dir, nil)
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Lock(ctx, dir, cancel); !errors.Is(err, context.Canceled) {
		t.Fatalf("an interrupted wait gave: %v", err)
	}
	// The holder removes the empty folder that it made, and the next one makes it again.
	unlock, err = Lock(t.Context(), dir, unlock)
	must(t, err)
	if missing(dir) {
		t.Error("the locked folder is missing")
	}
	unlock()
	if !missing(filepath.Dir(dir)) {
		t.Error("a run that wrote nothing left its folders")
	}
}
