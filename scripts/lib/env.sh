# shellcheck shell=bash
# Source this, then call use_vulkan_tools or use_lavapipe.
#
# FERRY_TEST_ENV names an existing conda environment to use in place of the pinned one.

FERRY_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export FERRY_ROOT

# shellcheck source=scripts/lib/conda.sh
source "$FERRY_ROOT/scripts/lib/conda.sh"
# shellcheck source=scripts/lib/distribution.sh
source "$FERRY_ROOT/scripts/lib/distribution.sh"
# shellcheck source=scripts/lib/radv.sh
source "$FERRY_ROOT/scripts/lib/radv.sh"

VULKAN_PACKAGES=(
    mesa-lavapipe=26.2.3
    libvulkan-loader=1.4.341.0
    libvulkan-headers=1.4.341.0
    vulkan-validation-layers=1.4.341.0
    vulkan-tools=1.4.341.0
    spirv-tools=2026.4
)

die() {
    echo "error: $*" >&2
    exit 1
}

prepend_path() {
    export "$1=$2${!1:+:${!1}}"
}

# Provides the loader, headers, validation layer and SPIRV-Tools, and adds lavapipe to the
# machine's drivers. FERRY_TEST_ENV is then the environment's folder, or empty if the
# distribution's packages are in use.
use_vulkan_tools() {
    if [[ -z ${FERRY_TEST_ENV:-} ]] && conda_program >/dev/null; then
        FERRY_TEST_ENV=$(conda_environment vulkan "${VULKAN_PACKAGES[@]}") ||
            die "could not install ${VULKAN_PACKAGES[*]} from conda-forge"
    fi
    export FERRY_TEST_ENV=${FERRY_TEST_ENV:-}
    if [[ -z $FERRY_TEST_ENV ]]; then
        install_distribution_vulkan
        return
    fi
    prepend_path PATH "$FERRY_TEST_ENV/bin"
    prepend_path LD_LIBRARY_PATH "$FERRY_TEST_ENV/lib"
    prepend_path CPATH "$FERRY_TEST_ENV/include"
    prepend_path LIBRARY_PATH "$FERRY_TEST_ENV/lib"
    export XDG_DATA_DIRS=$FERRY_TEST_ENV/share:${XDG_DATA_DIRS:-/usr/local/share:/usr/share}
}

# Like use_vulkan_tools, but hides every other driver.
use_lavapipe() {
    use_vulkan_tools
    local manifests=("${FERRY_TEST_ENV:-/usr}"/share/vulkan/icd.d/lvp_icd*.json)
    [[ -e ${manifests[0]} ]] || die "lavapipe is not installed: there is no ${manifests[0]}"
    VK_DRIVER_FILES=$(IFS=: && echo "${manifests[*]}")
    export VK_DRIVER_FILES VK_ICD_FILENAMES=$VK_DRIVER_FILES
}

# Builds the workspace, and points the tests and the demo at its layer.
build_layer() {
    need cc
    cargo build --workspace --locked --manifest-path "$FERRY_ROOT/Cargo.toml"
    FERRY_TEST_LAYER=$(realpath "${CARGO_TARGET_DIR:-$FERRY_ROOT/target}/debug/libferry_layer.so")
    export FERRY_TEST_LAYER
}
