#!/bin/sh
# Gradescope runs this once, to build the image. It compiles the grader.
set -eu
cd "$(dirname "$0")"

packages=
printf '#include <jansson.h>\n' | cc -E - >/dev/null 2>&1 || packages="gcc libc6-dev libjansson-dev"
if grep -q '"python"' lab/lab.json && ! command -v python3 >/dev/null; then packages="$packages python3"; fi
if grep -q '"c++"' lab/lab.json && ! command -v c++ >/dev/null; then packages="$packages g++"; fi
if [ -n "$packages" ]; then
    apt-get update
    # shellcheck disable=SC2086 # a list of words
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $packages
fi

# The grader looks for its labs folder beside itself.
cd grader
# shellcheck disable=SC2046,SC2086 # no path has a blank in it, and CFLAGS is a list of words
cc -std=gnu17 ${CFLAGS:--O2} -ffp-contract=off -pthread -ffunction-sections -Wl,--gc-sections \
    -D_GNU_SOURCE -DSOURCE_DIR='"."' -DDATA_FROM_BIN='"."' -DINCLUDE_FROM_BIN='"."' -DGRIDBENCH_VERSION='"autograder"' \
    -Ialgorithms/include -Ialgorithms -Ibench $(find algorithms bench -name '*.c') -o autograder -ljansson -lm
chmod go-rwx ..
