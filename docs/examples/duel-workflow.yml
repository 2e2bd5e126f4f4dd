# Fails a pull request that makes your solver slower, and shows the table in the job's summary.
# Copy this to .github/workflows/duel.yml, and set the repository variable GRIDBENCH_URL to the git URL
# that you get gridbench from.
name: duel

on: pull_request

permissions:
  contents: read

env:
  SOLVER: src/solver.c
  GRIDBENCH_REF: main # a tag is better

jobs:
  duel:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2 # the merge commit, and the base that it was made on

      - name: Build gridbench
        env:
          GRIDBENCH_URL: ${{ vars.GRIDBENCH_URL }}
        run: |
          sudo apt-get update
          sudo apt-get install -y cmake libjansson-dev
          git clone --depth 1 --branch "$GRIDBENCH_REF" "$GRIDBENCH_URL" "$RUNNER_TEMP/gridbench"
          cmake -S "$RUNNER_TEMP/gridbench" -B "$RUNNER_TEMP/build" -DGRIDBENCH_TESTS=OFF
          cmake --build "$RUNNER_TEMP/build" --target gridbench --parallel "$(nproc)"
          echo "$RUNNER_TEMP/build" >>"$GITHUB_PATH"

      - name: Check the answers
        run: gridbench check --solver "$SOLVER"

      - name: Duel with the base branch
        shell: bash # which sets pipefail
        run: gridbench duel "HEAD^1:$SOLVER" "$SOLVER" --for 30s --markdown | tee -a "$GITHUB_STEP_SUMMARY"
