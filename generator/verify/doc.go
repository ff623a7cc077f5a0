// Package verify checks that a provider's plans are stable. It builds the provider, serves a fake API,
// and drives real Terraform or OpenTofu through each resource's life.
//
// A run goes through these stages for each provider downstream:
//
//  1. Each chosen resource gets a suite, which holds its examples, its advice from fake/values.yaml,
//     and its result (suite.go).
//  2. The definition is compared with the API's description, if there is one (description.go).
//  3. The suite lists its test cases (cases.go). A test case is one object and the steps that it goes
//     through, and a step is a configuration with what its plan may do (case.go). Packages advice and
//     synth make the configurations.
//  4. The provider is generated and compiled with only the resources that are needed (selection.go,
//     build.go).
//  5. Starting Terraform is slow, so test cases are packed into batches, each with one workspace and
//     one fake (batch.go). A batch applies the first step of all its test cases together, wants the
//     next plan to be empty, and goes on to the second step (check.go). It tries imports after the
//     first step (import.go), and destroys objects after the last (destroy.go).
//  6. Each error and each unexpected change is traced to its test case and field (diagnostic.go,
//     failure.go). That test case stops, and the others go on.
//  7. The suite's failures are sorted, and repeats are dropped (result.go).
//
// Whatever depends on the server being a fake is in fake.go. With Options.Confirm, a gateway to the real API
// takes the fake's place (live.go). What either was sent, and then holds, is checked in server.go.
//
// Two other kinds of run use the same test cases. With Options.Base, an older provider creates the
// objects and the new one plans them (upgrade.go). With Options.Against, package against runs them
// under two providers and compares the outcomes (against.go).
package verify
