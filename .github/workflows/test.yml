# Runs a pull request's own code, so it has no secrets and cannot write.
name: Test

on:
  pull_request:
  # Pull requests can use only the Go caches that their base branch has saved.
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      # A test may build the released commit, which needs the whole history.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
          check-latest: true
      - run: make test
      - run: make lint
        if: ${{ !cancelled() }}
