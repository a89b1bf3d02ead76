# shellcheck shell=bash
# Lays out an installation in a folder, for scripts/install and scripts/package. Source env.sh first.

# shellcheck source=scripts/lib/drop-in.sh
source "$FERRY_ROOT/scripts/lib/drop-in.sh"

# The targets that --drop-in has named.
drop_ins=()
VALIDATOR=libSPIRV-Tools-shared.so
VERSION=$(sed -n 's/^version = "\(.*\)"/\1/p' "$FERRY_ROOT/Cargo.toml")

# build_release WITH_VIEWER [TARGET]: makes a release build, and prints its folder.
build_release() (
    cd "$FERRY_ROOT" || exit
    folder=$(cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/') || exit
    build=(cargo build --release --locked --target-dir "$folder" ${2:+--target "$2"})
    "${build[@]}" --package ferry --package ferry-layer --package ferry-capi >&2 || exit
    if $1; then "${build[@]}" --manifest-path viewer/Cargo.toml >&2 || exit; fi
    build_drop_in "${2:-}" --release --target-dir "$folder" || exit
    for target in "${drop_ins[@]}"; do
        [[ -n ${2:-} || $target == "$OWN_TARGET" ]] ||
            build_drop_in "$target" --release --target-dir "$folder" || exit
    done
    echo "$folder/${2:+$2/}release"
)

# Prints the folder of an environment that has the pinned SPIRV-Tools.
validator_environment() {
    if [[ -n ${FERRY_TEST_ENV:-} ]]; then
        echo "$FERRY_TEST_ENV"
    elif conda_program >/dev/null; then
        conda_environment validator "$(printf '%s\n' "${VULKAN_PACKAGES[@]}" | grep ^spirv-tools=)"
    else
        false
    fi
}

stage_validator() {
    local environment
    if environment=$(validator_environment) && [[ -e $environment/lib/$VALIDATOR ]]; then
        install -m 755 "$environment/lib/$VALIDATOR" "$1/lib/"
    else
        echo "warning: Khronos' validator could not be had from conda-forge (it takes micromamba," \
            "mamba or conda). Ferry uses the system's if it is recent, or else its own checks." >&2
    fi
}

stage_manual() {
    cp -r "$FERRY_ROOT"/{LICENSE-*,docs/*,capi/examples} "$1"
    cp "$FERRY_ROOT"/viewer/shaders/sea.{hlsl,dxil} "$1/examples/"
}

# stage BUILT TREE: fills TREE from the binaries in BUILT. The viewer may be missing.
stage() {
    local built=$1 tree=$2 root=$FERRY_ROOT file
    for file in ferry libferry_layer.so libferry.so; do
        [[ -e $built/$file ]] || die "there is no $built/$file"
    done
    mkdir -p "$tree"/{bin,include,lib/{pkgconfig,cmake/Ferry}} \
        "$tree"/share/{ferry,vulkan,doc/ferry,bash-completion/completions} \
        "$tree"/share/{zsh/site-functions,fish/vendor_completions.d}

    strip --strip-debug "$built/ferry" -o "$tree/bin/ferry"
    strip --strip-debug "$built/libferry_layer.so" -o "$tree/lib/libferry_layer.so"
    strip --strip-debug "$built/libferry.so" -o "$tree/lib/libferry.so.1"
    [[ ! -e $built/ferry-viewer ]] || strip "$built/ferry-viewer" -o "$tree/bin/ferry-viewer"
    ln -s libferry.so.1 "$tree/lib/libferry.so"
    stage_validator "$tree"
    stage_drop_in "$built" "$tree/lib/ferry" "$OWN_TARGET" "${drop_ins[@]}"

    cp "$root"/{capi,layer/ext}/include/*.h "$tree/include/"
    for file in pkgconfig/ferry.pc cmake/Ferry/FerryConfig{,Version}.cmake; do
        sed "s/@VERSION@/$VERSION/" "$root/capi/share/${file##*/}" >"$tree/lib/$file"
    done
    cp -r "$root"/manifest/*_layer.d "$tree/share/vulkan/"
    mkdir "$tree/share/ferry/game"
    sed 's|\.\./\.\./\.\./lib/|./|' "$root/manifest/explicit_layer.d/VkLayer_FERRY_dxil.json" \
        >"$tree/share/ferry/game/VkLayer_FERRY_dxil.json"

    stage_manual "$tree/share/doc/ferry/"
    "$tree/bin/ferry" man "$tree/share/man/man1"
    "$tree/bin/ferry" completions bash >"$tree/share/bash-completion/completions/ferry"
    "$tree/bin/ferry" completions zsh >"$tree/share/zsh/site-functions/_ferry"
    "$tree/bin/ferry" completions fish >"$tree/share/fish/vendor_completions.d/ferry.fish"
    install "$root/scripts/lib/deploy" "$tree/install"
    chmod -R u=rwX,go=rX "$tree"
}

# stage_windows BUILT TREE: the same for Windows, where the binaries share one folder.
stage_windows() {
    local built=$1 tree=$2 file
    mkdir -p "$tree"/{include,doc}
    for file in ferry.exe ferry_layer.dll ferry.dll ferry-viewer.exe; do
        [[ -e $built/$file ]] || die "there is no $built/$file"
        x86_64-w64-mingw32-strip "$built/$file" -o "$tree/$file"
    done
    cp "$FERRY_ROOT"/manifest/windows/* "$tree/"
    cp "$FERRY_ROOT"/{capi,layer/ext}/include/*.h "$tree/include/"
    cp "$built/libferry.dll.a" "$tree/"
    stage_drop_in "$built" "$tree/drop-in" x86_64-pc-windows-gnu
    stage_manual "$tree/doc/"
}
