# shellcheck shell=bash
# Sourced after needs.sh: earlier releases, built once from this repository's history, for the tests that meet them.

declare -A RELEASE_COMMITS=([0.1.0]=0e1d2e0 [0.2.0]=d8e0c91)

# Sets RELEASED to the folder of that version's source.
unpack_release() {
    local commit=${RELEASE_COMMITS[$1]}
    RELEASED=$POND_CACHE/release-$commit
    [ ! -e "$RELEASED/Package.swift" ] || return 0
    git cat-file -e "$commit" 2>/dev/null || fail "this clone lacks release $1. Run 'git fetch --unshallow'."
    mkdir -p "$RELEASED"
    git archive "$commit" | tar -x -C "$RELEASED"
}

need_released_program() {
    unpack_release 0.1.0
    export POND_RELEASED_PROGRAM=$RELEASED/.build/release/pond
    [ -x "$POND_RELEASED_PROGRAM" ] || (cd "$RELEASED" && bash -ec 'source Scripts/lib/needs.sh; build_pond')
}

need_released_packages() {
    local version package
    export POND_RELEASED_PACKAGES=$POND_CACHE/released-packages
    for version in "${!RELEASE_COMMITS[@]}"; do
        package=pond_${version}_arm64.deb
        [ ! -e "$POND_RELEASED_PACKAGES/$package" ] || continue
        unpack_release "$version"
        "$RELEASED/Scripts/package" arm64 >&2
        install -D -m 644 -t "$POND_RELEASED_PACKAGES" "$RELEASED/dist/$package"
    done
}
