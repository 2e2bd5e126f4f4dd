#!/usr/bin/env bash
# Stands in for a compiler while build.sh runs a GPPC entry's build:
#
#     compiler.sh COMPILER ARGUMENT...
#
# All code is compiled to suit a shared library, and the link that takes in the adapter makes one. Other
# links are left alone, so a build can still make a tool and run it.
set -euo pipefail
PATH=$GRIDBENCH_PATH
read -ra compiler <<<"$1"
shift
# Flags for every call, and the libraries that only the entry's link gets.
declare -a flags libraries
eval "flags=($GRIDBENCH_FLAGS) libraries=($GRIDBENCH_LIBRARIES)"

links=true output=a.out inputs=() kept=() previous=
for word in "$@"; do
    if [[ $previous == -o ]]; then
        output=$word
    else
        case $word in
        -c | -S | -E | -M | -MM | -fsyntax-only) links=false ;;
        -o?*) output=${word#-o} ;;
        -o | -static | -static-pie | -pie | -no-pie | -fwhole-program) ;;
        *.cpp | *.o | *.a | *.obj) inputs+=("$word") kept+=("$word") ;;
        *) kept+=("$word") ;;
        esac
    fi
    previous=$word
done

if ! $links || ! grep -qs gridbench_preprocessor /dev/null "${inputs[@]}"; then
    exec "${compiler[@]}" "$@" "${flags[@]}"
fi

library=$GRIDBENCH_WORK/solver.so
# Of several programs, the competition takes the one called run.
if [[ ${output##*/} == run || ! -e $library ]]; then
    if [[ -n $GRIDBENCH_CLANG_FLAG && $("${compiler[@]}" --version) == *clang* ]]; then
        flags+=("$GRIDBENCH_CLANG_FLAG")
    fi
    "${compiler[@]}" "${kept[@]}" "${flags[@]}" "${libraries[@]}" -shared -Wl,-Bsymbolic -o "$library"
fi
# The build may go on to move, strip or run its program.
echo 'int main() { return 0; }' >"$GRIDBENCH_WORK/empty.cpp"
"${compiler[@]}" "$GRIDBENCH_WORK/empty.cpp" -o "$output"
