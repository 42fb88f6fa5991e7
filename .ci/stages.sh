# shellcheck shell=bash
# The stages of .ci/run. Each writes only to a folder of its own, since several run at once.

# Two that need no tools run while those are installed. Then the longest come first, so that the
# short ones fill the end.
stages=(asan tests web lint tsan install pip open-mpi portable cases)

work=$PWD/build-ci
cores=$(nproc)
SKIPPED=77

# The checks of installing build the library four more times, each in its own way. They take the
# objects of the first build from a cache, wherever the source and the flags are the same.
# The compiler must have one name too: pip would call it gcc.
export CC=${CC:-cc} CCACHE_DIR=$work/ccache CCACHE_IGNOREOPTIONS=-Werror
with_first_objects() { CCACHE_READONLY=1 CMAKE_C_COMPILER_LAUNCHER=$PWD/.ci/cached "$@"; }

needs_build() { printf '%s\n' "$@" | grep -qvxE 'web|asan|tsan'; }
needs_tools() { [[ $1 =~ ^(web|lint|install|pip|open-mpi)$ ]]; }
is_wanted() { [[ " ${stages[*]} " = *" $1 "* ]]; }
tracked() { git ls-files "$@"; }
run_tests() { ctest -j "$cores" --output-on-failure --no-tests=error --test-dir "$@"; }

# A build by hand may have chosen its generator already.
configure() {
    CMAKE_GENERATOR=Ninja cmake -S . --log-level=WARNING -DKNIGHT_TESTS=ON -B "$@"
}

from_conda() {
    [ -d "$work/$1" ] || micromamba create -q -y -p "$work/$1" -c conda-forge "${@:2}"
}

# All that is installed, in one place, since apt serves one caller at a time.
stage_tools() {
    local groups=()
    if is_wanted lint; then groups+=(lint); fi
    if is_wanted web; then groups+=(web browser); fi
    if is_wanted install; then groups+=(package test-install); fi
    tools/setup.sh "${groups[@]}"
    if is_wanted lint || is_wanted pip; then
        from_conda python python numpy scikit-build-core pip ruff mypy
    fi
    if is_wanted open-mpi; then from_conda open-mpi openmpi; fi
}

stage_build() {
    configure build -DKNIGHT_WERROR=ON -DCMAKE_C_COMPILER_LAUNCHER="$PWD/.ci/cached"
    cmake --build build -j "$cores" --target all knight-counted
    make run
}

stage_tests() { make test; }

stage_portable() {
    # ctest keeps its records in the folder that it is given, which the stage above is using.
    mkdir -p "$work/portable"
    echo "subdirs(\"$PWD/build\")" >"$work/portable/CTestTestfile.cmake"
    # A forecast gives no count by which a kernel could be judged.
    KNIGHT_CPU=portable run_tests "$work/portable" -R '^(route|write|text|check|count|many)/' \
        -E count/forecasts &&
        KNIGHT_CPU=avx2 run_tests "$work/portable" -R '^count/(counts|methods)'
}

stage_cases() {
    [ -d "${reference:?}/cases" ] || return "$SKIPPED"
    python3 -B .ci/cases.py build/knight "$reference"
}

stage_lint() {
    tracked '*.c' '*.h' | xargs clang-format --dry-run --Werror
    tracked '*.sh' '*.bash' .ci/run .ci/cached | xargs shellcheck
    "$work/python/bin/ruff" check . .ci
    "$work/python/bin/ruff" format --check . .ci
    "$work/python/bin/mypy" --strict python bench tools examples .ci/cases.py
    tracked 'web/*.c' 'fuzz/*.c' 'examples/*.c' 'tests/install/*.c' |
        xargs -P "$cores" -I {} clang-tidy --quiet {} -- -std=c11 -D_GNU_SOURCE -Iinclude -Isrc
    tracked '*.c' ':!web' ':!fuzz' ':!examples' ':!tests/install' |
        xargs -P "$cores" -n 4 clang-tidy -p build --quiet 2>&1 |
        { grep -v 'warnings\? generated' || true; }
}

stage_asan() {
    configure build-asan -DKNIGHT_SANITIZE=address,undefined -DKNIGHT_MPI=OFF
    cmake --build build-asan -j "$cores"
    run_tests build-asan
}

stage_tsan() {
    configure build-tsan -DKNIGHT_SANITIZE=thread -DKNIGHT_MPI=OFF
    tracked 'tests/*/test_*threads*.c' | sed -E 's|tests/(.*)/test_(.*)\.c|test_\1_\2|' |
        xargs cmake --build build-tsan -j "$cores" --target
    # ThreadSanitizer cannot map its memory under the widest address randomisation.
    setarch -R ctest --test-dir build-tsan -j "$cores" --output-on-failure -R threads
}

stage_install() { with_first_objects tests/install/check.sh --system; }

stage_pip() {
    # The cache needs the build folder just below the sources.
    SKBUILD_BUILD_DIR=build-wheel with_first_objects tests/install/check_pip.sh \
        "$work/python/bin/python"
}

stage_open_mpi() { with_first_objects tests/install/check_open_mpi.sh "$work/open-mpi"; }

stage_web() { CMAKE_GENERATOR=Ninja make test-web BUILD=build-web; }
