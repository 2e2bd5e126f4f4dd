#!/bin/sh
# Gradescope runs this once, to build the image. It compiles the grader.
set -eu
cd "$(dirname "$0")"

fetch() { apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"; }

printf '#include <jansson.h>\n' | cc -E - >/dev/null 2>&1 || fetch gcc libc6-dev libjansson-dev

# Only submissions in these languages need them.
offer() {
    if grep -qF "\"$1\"" lab/lab.json && ! command -v "$2" >/dev/null; then
        fetch "$3" || echo "warning: without $3, submissions in $1 cannot be graded" >&2
    fi
}
offer python python3 python3
offer c++ c++ g++

# The grader looks for its labs folder beside itself.
cd grader
# shellcheck disable=SC2046,SC2086 # no path has a blank in it, and CFLAGS is a list of words
cc -std=gnu17 ${CFLAGS:--O2} -ffp-contract=off -pthread -ffunction-sections -Wl,--gc-sections \
    -D_GNU_SOURCE -DSOURCE_DIR='"."' -DDATA_FROM_BIN='"."' -DINCLUDE_FROM_BIN='"."' -DGRIDBENCH_VERSION='"autograder"' \
    -Ialgorithms/include -Ialgorithms -Ibench $(find algorithms bench -name '*.c') -o autograder -ljansson -lm
chmod go-rwx ..
