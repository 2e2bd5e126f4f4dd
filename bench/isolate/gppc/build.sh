#!/usr/bin/env bash
# Runs a GPPC entry's own build in a copy, with adapter.cpp as its main.cpp and compiler.sh in front of
# every compiler. gridbench carries this file as text, and runs it in a folder that has those two
# and an empty entry/:
#
#     build.sh ENTRY
#
# It leaves the copy in entry/, and the plug-in in solver.so.
set -euo pipefail
work=$PWD

# It leaves out links that dangle or loop, and this folder if that is within the entry.
list_files() {
    cd "$1"
    find -L . \( -name .git -o -path ./index_data -o -samefile "$work" \) -prune -o -type d,f -print0 || true
}

copy_entry() {
    # Links are followed, so that the build cannot write through one.
    list_files "$1" |
        tar --create --dereference --ignore-failed-read --mode=u+w --directory="$1" --no-recursion --null -T - |
        tar --extract --no-same-owner --directory=entry
    mkdir entry/index_data
    rm -f entry/main.cpp
    cp adapter.cpp entry/main.cpp
}

forget_earlier_builds() {
    # Old objects do not suit a shared library. Dated back, they are made again if there is a rule to.
    find entry -type f \( -name '*.[oa]' -o -name '*.gch' \) -exec touch --date=@1 {} +
    # What CMake generated points at the user's folder.
    local cache caches
    mapfile -d '' caches < <(find entry -name CMakeCache.txt -print0)
    for cache in "${caches[@]}"; do rm -rf "${cache%/*}"/{CMakeCache.txt,CMakeFiles,Makefile,build.ninja}; done
}

# wrap NAME COMMAND
wrap() {
    printf '#!/usr/bin/env bash\nexec bash %q %q "$@"\n' "$work/compiler.sh" "$2" >"compilers/$1"
    chmod +x "compilers/$1"
}

wrap_compilers() {
    mkdir compilers
    local name variable
    for name in $(compgen -c | grep -E '^([[:alnum:]_-]+-)?(g?cc|[cg]\+\+|clang|clang\+\+)(-[0-9.]+)?$'); do
        wrap "$name" "$name"
    done
    for variable in CC CXX; do
        [[ -n ${!variable:-} ]] || continue
        wrap "gridbench-$variable" "${!variable}"
        export "$variable=gridbench-$variable"
    done
    # A compiler that is named by its whole path would pass the wrappers by.
    find entry -type f \( -name '*.sh' -o -iname '*makefile*' -o -name '*.mk' -o -name CMakeLists.txt \) \
        -exec sed -Ei 's#(^|[[:space:]="])/usr(/local)?/bin/(g?cc|[cg]\+\+|clang)#\1\3#g' {} +
    export GRIDBENCH_WORK=$work GRIDBENCH_PATH=$PATH PATH=$work/compilers:$PATH
}

run_own_build() {
    if [[ -f compile.sh ]]; then
        bash compile.sh
    elif [[ -f Makefile || -f makefile || -f GNUmakefile ]]; then
        make
    else
        cmake -S . -B "$work/cmake" -DCMAKE_BUILD_TYPE=Release
        cmake --build "$work/cmake"
    fi
}

copy_entry "$1"
forget_earlier_builds
wrap_compilers
cd entry
run_own_build
