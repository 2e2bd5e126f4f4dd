#!/bin/bash
# Time and peak memory of whole commands on the largest maps. Needs GNU time, and 300 MB of disk.
# Usage: large_maps.sh GRIDBENCH
set -euo pipefail
gridbench=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

measure() {
    command time -f "%U s user, %S s system, %M KiB: gridbench $*" "$gridbench" "$@" > /dev/null
}

measure gen serpentine --size 4096 -o serpentine.txt
measure info serpentine.txt --json
measure solve serpentine.txt --json
measure field serpentine.txt --direction to --flow --json
measure gen random --size 16384 --density 0.2 -o random.txt
measure solve random.txt --solver flat-bfs --json
