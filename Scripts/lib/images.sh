# shellcheck shell=bash
# Sourced after needs.sh: makes Debian file systems in the cache, once for each recipe. All of it needs root.

# make_root NAME SUITE [mmdebstrap options…] sets ROOT to the finished folder.
make_root() {
    local name=$1 suite=$2
    shift 2
    ROOT=$POND_CACHE/$name-$(printf '%s\n' "$suite" "$@" | sha256sum | cut -c1-10)
    [ ! -d "$ROOT" ] || return 0
    [ "$(id -u)" = 0 ] || fail "making a Debian file system needs root. Run this with sudo."
    need_packages mmdebstrap debian-archive-keyring
    mkdir -p "$POND_CACHE"
    say "Making $ROOT, which takes a few minutes the first time."
    (
        flock 9
        [ ! -d "$ROOT" ] || exit 0
        rm -rf --one-file-system "$ROOT.draft"
        mmdebstrap --quiet --dpkgopt=force-unsafe-io "$@" "$suite" "$ROOT.draft" >&2
        mv "$ROOT.draft" "$ROOT"
    ) 9>"$POND_CACHE/$name.lock"
}

# make_initramfs ROOT BUSYBOX OUT: mounts the share "root" read-only over 9p, under an overlay in memory, and boots it.
# The modules are those of ROOT's kernel.
make_initramfs() {
    local root=$1 busybox=$2 out=$3 folder version module
    version=$(basename "$root"/boot/vmlinuz-* | cut -d- -f2-)
    folder=$(mktemp -d)
    mkdir "$folder"/{bin,modules,lower,memory,root}
    cp "$busybox" "$folder/bin/busybox"
    modprobe --dirname "$root/usr" --set-version "$version" --show-depends -a virtio_pci 9pnet_virtio 9p overlay |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }' | while read -r module; do
        xz -dcf "$module" >"$folder/modules/$(basename "$module" .xz)"
        basename "$module" .xz >>"$folder/order"
    done
    cp Tests/System/guest/init "$folder/init"
    (cd "$folder" && find . | cpio --quiet -o -H newc) >"$out"
    rm -r "$folder"
}
