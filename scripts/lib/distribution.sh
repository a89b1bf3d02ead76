# shellcheck shell=bash
# The distribution's packages, for machines without conda.

as_root() {
    if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# install_packages DEBIAN FEDORA ARCH: installs whichever of these lists fits this machine.
install_packages() {
    local packages
    if type -P apt-get >/dev/null; then
        read -ra packages <<<"$1"
        as_root apt-get update -qq &&
            as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${packages[@]}"
    elif type -P dnf >/dev/null; then
        read -ra packages <<<"$2"
        as_root dnf install -y "${packages[@]}"
    elif type -P pacman >/dev/null; then
        read -ra packages <<<"$3"
        as_root pacman -S --needed --noconfirm "${packages[@]}"
    else
        false
    fi >&2 || die "install micromamba, or your distribution's equivalents of: $1"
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
