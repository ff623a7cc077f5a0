# Brings each downstream repository up to date after a merge. It is off until the repository has the
# variable DOWNSTREAM_OWNER and the secret DOWNSTREAM_TOKEN.
name: Downstreams

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: downstreams

jobs:
  push:
    if: vars.DOWNSTREAM_OWNER != '' && github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # The newest commit, so that running an old job again cannot undo a later one.
      - uses: actions/checkout@v4
        with:
          ref: main
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
          check-latest: true
      - name: Build
        run: go build -o "$RUNNER_TEMP/tfloom" ./cmd/tfloom
      - name: Generate and push
        id: push
        shell: bash
        env:
          GH_TOKEN: ${{ secrets.DOWNSTREAM_TOKEN }}
          OWNER: ${{ vars.DOWNSTREAM_OWNER }}
        run: |
          gh auth setup-git
          "$RUNNER_TEMP/tfloom" generate --output "$RUNNER_TEMP/fresh"
          for dir in "$RUNNER_TEMP"/fresh/*/; do
            name=$(basename "$dir")
            git clone --quiet --depth 1 "$GITHUB_SERVER_URL/$OWNER/$name" "$RUNNER_TEMP/checkouts/$name"
          done
          "$RUNNER_TEMP/tfloom" generate --output "$RUNNER_TEMP/checkouts"
          subject=$(git log -1 --format=%s)
          source="$GITHUB_REPOSITORY@$(git rev-parse HEAD)"
          for dir in "$RUNNER_TEMP"/checkouts/*/; do
            git -C "$dir" add --all
            if git -C "$dir" diff --cached --quiet; then continue; fi
            git -C "$dir" -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
              commit --quiet --message "$subject" --message "Generated from $source."
            git -C "$dir" push --quiet origin HEAD
          done
