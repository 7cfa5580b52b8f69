# shellcheck shell=bash
# Sourced after needs.sh: release 0.1.0, built once from this repository's history, for the tests that meet it.

RELEASED=$POND_CACHE/release-0e1d2e0

unpack_release() {
    [ ! -e "$RELEASED/Package.swift" ] || return 0
    git cat-file -e 0e1d2e0 2>/dev/null || fail "this clone lacks release 0.1.0. Run 'git fetch --unshallow'."
    mkdir -p "$RELEASED"
    git archive 0e1d2e0 | tar -x -C "$RELEASED"
}

need_released_program() {
    export POND_RELEASED_PROGRAM=$RELEASED/.build/release/pond
    unpack_release
    [ -x "$POND_RELEASED_PROGRAM" ] || (cd "$RELEASED" && bash -ec 'source Scripts/lib/needs.sh; build_pond')
}

need_released_package() {
    export POND_RELEASED_PACKAGE=$RELEASED/dist/pond_0.1.0_arm64.deb
    unpack_release
    [ -e "$POND_RELEASED_PACKAGE" ] || "$RELEASED/Scripts/package" arm64 >&2
}
