# shellcheck shell=bash
# Sourced after images.sh: Debian 13 with its Swift 6.0, as on Raspberry Pi OS, and a cross-compiler for arm64.

commas() { (IFS=, && echo "$*"); }

# Sets TRIXIE to a chroot that builds for this machine.
need_trixie() {
    make_root trixie trixie --variant=apt \
        --include=swiftlang,swiftlang-dev,crossbuild-essential-arm64,g++,lld,pkgconf,git,qemu-user,fonts-quicksand
    TRIXIE=$ROOT
    in_trixie bash -c 'source Scripts/lib/needs.sh && need_build_tools'
}

# Sets SYSROOT to the arm64 files to build against.
need_sysroot() {
    make_root sysroot trixie --variant=extract --arch=arm64 \
        --include="$(commas base-files swiftlang swiftlang-dev libc6-dev libstdc++-14-dev "${LIBRARY_PACKAGES[@]}")"
    SYSROOT=$ROOT
    [ -e "$SYSROOT/lib" ] || ln -s usr/lib "$SYSROOT/lib"
}

# Runs a command in the chroot, with the project at /src and SYSROOT at /sysroot. The mounts vanish with it.
in_trixie() {
    mkdir -p "$TRIXIE/src" "$TRIXIE/sysroot"
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --mount bash -ec '
        root=$1 sysroot=$2
        shift 2
        mount --bind . "$root/src"
        mount -t proc proc "$root/proc"
        mount --rbind /dev "$root/dev"
        [ -z "$sysroot" ] || mount --bind "$sysroot" "$root/sysroot"
        exec chroot "$root" env -C /src HOME=/root PATH=/usr/sbin:/usr/bin LC_ALL=C.UTF-8 "$@"' - "$TRIXIE" "${SYSROOT:-}" "$@"
}

# cross_build swift|swift_static [swift build options…] builds for arm64, with that runtime, in .build/arm64-RUNTIME.
cross_build() {
    local runtime=$1
    shift
    mkdir -p .build
    cat >".build/arm64-$runtime.json" <<END
{
    "version": 1,
    "target": "aarch64-unknown-linux-gnu",
    "sdk": "/sysroot",
    "toolchain-bin-dir": "/usr/libexec/swift/bin",
    "extra-cc-flags": [],
    "extra-cpp-flags": [],
    "extra-swiftc-flags": ["-sdk", "/sysroot", "-resource-dir", "/sysroot/usr/libexec/swift/lib/$runtime", "-use-ld=lld"]
}
END
    in_trixie POND_CROSS_ARM64=1 PKG_CONFIG_SYSROOT_DIR=/sysroot PKG_CONFIG_PATH=/sysroot/usr/lib/aarch64-linux-gnu/pkgconfig \
        swift build -c release --destination ".build/arm64-$runtime.json" --scratch-path ".build/arm64-$runtime" "$@"
}
