# shellcheck shell=bash
# The distribution's packages: the system's own tools, and Vulkan for machines without conda.

as_root() {
    if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# install_packages DEBIAN FEDORA ARCH: installs whichever of these lists fits this machine.
install_packages() {
    local packages
    if type -P apt-get >/dev/null; then
        read -ra packages <<<"$1"
        as_root apt-get update -qq &&
            as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
                --no-install-recommends "${packages[@]}"
    elif type -P dnf >/dev/null; then
        read -ra packages <<<"$2"
        as_root dnf install -y "${packages[@]}"
    elif type -P pacman >/dev/null; then
        read -ra packages <<<"$3"
        as_root pacman -S --needed --noconfirm "${packages[@]}"
    else
        false
    fi >&2 || die "install your distribution's equivalents of: $1"
}

has_distribution_vulkan() {
    compgen -G '/usr/share/vulkan/icd.d/lvp_icd*.json' >/dev/null &&
        [[ -e /usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json ]] &&
        [[ -e /usr/include/vulkan/vulkan.h ]] &&
        type -P spirv-val vulkaninfo >/dev/null
}

install_distribution_vulkan() {
    has_distribution_vulkan && return
    echo "There is no micromamba, mamba or conda: installing the distribution's Vulkan" >&2
    local tools="vulkan-tools spirv-tools"
    install_packages \
        "mesa-vulkan-drivers libvulkan-dev vulkan-validationlayers $tools" \
        "mesa-vulkan-drivers vulkan-loader-devel vulkan-validation-layers $tools" \
        "vulkan-swrast vulkan-icd-loader vulkan-headers vulkan-validation-layers $tools"
}

# Each program, library or Python module that a script may need, with its packages in Debian,
# Fedora and Arch.
declare -gA SYSTEM_PACKAGES=(
    [cc]="gcc,libc6-dev gcc gcc"
    [c++]="g++ gcc-c++ gcc"
    [cmake]="cmake cmake cmake"
    [dpkg-deb]="dpkg dpkg dpkg"
    [git]="git git git"
    [make]="make make make"
    [meson]="meson meson meson"
    [objdump]="binutils binutils binutils"
    [pkg-config]="pkg-config pkgconf pkgconf"
    [python3]="python3 python3 python"
    [pip.py]="python3-pip python3-pip python-pip"
    [script]="bsdutils util-linux-script util-linux"
    [i686-w64-mingw32-gcc]="gcc-mingw-w64-i686 mingw32-gcc mingw-w64-gcc"
    [x86_64-w64-mingw32-gcc]="gcc-mingw-w64-x86-64 mingw64-gcc mingw-w64-gcc"
    [32/crti.o]="gcc-multilib glibc-devel.i686,libgcc.i686 lib32-gcc-libs"
    [xauth]="xauth xorg-x11-xauth xorg-xauth"
    [xvfb-run]="xvfb xorg-x11-server-Xvfb xorg-server-xvfb"
    [libvulkan.so.1]="libvulkan1 vulkan-loader vulkan-icd-loader"
    [libvulkan_radeon.so]="mesa-vulkan-drivers mesa-vulkan-drivers vulkan-radeon"
    [libX11-xcb.so.1]="libx11-xcb1 libX11-xcb libx11"
    [libXcursor.so.1]="libxcursor1 libXcursor libxcursor"
    [libXi.so.6]="libxi6 libXi libxi"
    [libxkbcommon-x11.so.0]="libxkbcommon-x11-0 libxkbcommon-x11 libxkbcommon-x11"
)

system_has() {
    case $1 in
    lib*.so*) /sbin/ldconfig -p | grep -F "$1 " ;;
    32/*) [[ -e $(cc -m32 -print-file-name=libgcc_s.so) && -e $(cc -m32 -print-file-name="${1#*/}") ]] ;;
    *.py) python3 -c "import ${1%.py}" ;;
    *) type -P "$1" ;;
    esac &>/dev/null
}

# need NAME...: installs those of SYSTEM_PACKAGES that the system lacks.
need() {
    local name lists=("" "" "") packages index
    for name in "$@"; do
        system_has "$name" && continue
        read -ra packages <<<"${SYSTEM_PACKAGES[$name]}"
        for index in 0 1 2; do lists[index]+="${packages[index]//,/ } "; done
    done
    [[ -n ${lists[0]} ]] || return 0
    echo "Installing what the system lacks: ${lists[0]}" >&2
    install_packages "${lists[@]}"
}
