# Fails a pull request that makes the solver wrong or slower. It uses no secret and no repository variable,
# so it runs on a pull request from a fork too.
name: gridbench

on:
  pull_request:
  push: # a cache made here serves every pull request, and one made there only its own
    branches: [main, master]

permissions:
  contents: read

env:
  PROJECT: "gridbench.json"
  GRIDBENCH_URL: "${{ github.server_url }}/${{ github.repository_owner }}/gridbench"
  GRIDBENCH_REF: "HEAD" # a tag, a branch, or a commit in full

defaults:
  run:
    shell: bash # which sets pipefail

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2 # the merge commit, and the base that it was made on
          submodules: recursive

      - name: Install packages # add those that your own build needs
        run: |
          sudo apt-get update
          sudo apt-get install -y cmake g++ libjansson-dev libbenchmark-dev libpng-dev

      - name: Fetch gridbench
        id: source
        run: |
          git init --quiet "$RUNNER_TEMP/source"
          cd "$RUNNER_TEMP/source"
          if ! git fetch --quiet --depth 1 -- "$GRIDBENCH_URL" "$GRIDBENCH_REF"; then
            echo "::error::Set GRIDBENCH_URL and GRIDBENCH_REF in this workflow to where you get gridbench from."
            exit 1
          fi
          git checkout --quiet FETCH_HEAD
          echo "commit=$(git rev-parse HEAD)" >>"$GITHUB_OUTPUT"
          echo "$RUNNER_TEMP/gridbench/bin" >>"$GITHUB_PATH"
          mkdir "$RUNNER_TEMP/results"

      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: ${{ runner.temp }}/gridbench
          key: gridbench-ubuntu-24.04-${{ runner.arch }}-${{ steps.source.outputs.commit }}

      - name: Build gridbench
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          cmake -S "$RUNNER_TEMP/source" -B "$RUNNER_TEMP/build" -DGRIDBENCH_TESTS=OFF -DGRIDBENCH_PEERS=OFF \
            -DCMAKE_INSTALL_PREFIX="$RUNNER_TEMP/gridbench"
          cmake --build "$RUNNER_TEMP/build" --parallel "$(nproc)"
          cmake --install "$RUNNER_TEMP/build"

      - uses: actions/cache/save@v4 # now, so that a failing gate keeps it too
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ${{ runner.temp }}/gridbench
          key: ${{ steps.cache.outputs.cache-primary-key }}

      - name: Check the answers
        run: gridbench check --project "$PROJECT" --save "$RUNNER_TEMP/results" --junit "$RUNNER_TEMP/results/check.xml"

      - name: Record a run
        run: gridbench bench --project "$PROJECT" -o "$RUNNER_TEMP/results/run.json"

      - name: Duel with the base branch
        if: github.event_name == 'pull_request'
        run: |
          gridbench duel --project "$PROJECT" HEAD^1 HEAD --save "$RUNNER_TEMP/results" --markdown |
            tee -a "$GITHUB_STEP_SUMMARY" "$RUNNER_TEMP/results/duel.md"

      - name: Keep the failures and the run
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: gridbench-results
          path: ${{ runner.temp }}/results
