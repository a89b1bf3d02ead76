# shellcheck shell=bash
# AMD's compiler without a GPU: RADV makes real pipelines on a null device.

# Unpacks Debian 12's backport of RADV into a folder, with the libraries that the system lacks.
# It comes from the machine's own mirror, and nothing is installed.
unpack_radv_backport() {
    local folder=$1 mirror scratch package
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | head -n 1)
    scratch=$folder/apt
    mkdir -p "$scratch"/{lists,archives}/partial
    printf "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror %s main\n" \
        bookworm bookworm-backports >"$scratch/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$scratch/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch" -o Debug::NoLocking=1
        -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update &&
        "${apt[@]}" install --yes --download-only --reinstall --no-install-recommends \
            --target-release bookworm-backports mesa-vulkan-drivers || return
    for package in "$scratch"/archives/*.deb; do
        dpkg-deb --extract "$package" "$folder" || return
    done
    rm -rf "$scratch"
}

# Sets FERRY_RADV to the driver's library, unless it is set. Other systems than Debian 12 use their own.
use_radv() {
    [[ -z ${FERRY_RADV:-} ]] || return 0
    local root=
    if grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then
        root=${XDG_CACHE_HOME:-$HOME/.cache}/ferry-tools/radv-bookworm-backports
        if [[ ! -e $root/.complete ]]; then
            echo "Unpacking RADV into $root" >&2
            rm -rf "$root"
            unpack_radv_backport "$root" >&2 || die "could not fetch mesa-vulkan-drivers from bookworm-backports"
            touch "$root/.complete"
        fi
    else
        need libvulkan_radeon.so
    fi
    FERRY_RADV=$(find "$root"/usr/lib* -maxdepth 2 -name libvulkan_radeon.so -not -path '*/i386-*' -not -path '*/lib32/*' -print -quit)
    [[ -n $FERRY_RADV ]] || die "there is no libvulkan_radeon.so; FERRY_RADV can name one"
    export FERRY_RADV
}
