# Runs a pull request's own code, so it has no secrets and cannot write. comment.yml posts its report.
name: Report

on: pull_request

permissions:
  contents: read

concurrency:
  group: report-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  report:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      # This is the merge commit, whose first parent is the base branch.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
          check-latest: true
      - name: Build
        run: go build -o "$RUNNER_TEMP/tfloom" ./cmd/tfloom
      # The base's own generator writes its downstreams, so that a change to the generator shows too.
      - name: Generate the base
        continue-on-error: true
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" HEAD^1
          cd "$RUNNER_TEMP/base"
          go run ./cmd/tfloom generate --output "$RUNNER_TEMP/before"
      - name: Validate and compare
        id: compare
        run: |
          echo "::add-matcher::.github/tfloom-matcher.json"
          report="$RUNNER_TEMP/report.md"
          flags=(--base HEAD^1)
          if [ -d "$RUNNER_TEMP/before" ]; then flags+=(--against "$RUNNER_TEMP/before"); fi
          status=0
          "$RUNNER_TEMP/tfloom" validate --strict || status=$?
          "$RUNNER_TEMP/tfloom" diff "${flags[@]}" > "$report" || status=$?
          if [ ! -s "$report" ]; then
            printf '## Diff report\n\nThere is no report, because of the errors that the check shows.\n' > "$report"
          fi
          cat "$report" >> "$GITHUB_STEP_SUMMARY"
          exit "$status"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: ${{ runner.temp }}/report.md
          overwrite: true
          retention-days: 1
