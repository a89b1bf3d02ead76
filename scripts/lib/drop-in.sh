# shellcheck shell=bash
# Builds and lays out the drop-in for dxil-spirv's C API. Source env.sh first.

DROP_IN_TARGETS=({x86_64,i686}-{unknown-linux,pc-windows}-gnu)
# shellcheck disable=SC2034 # The scripts that source this use it.
OWN_TARGET=$(uname -m)-unknown-linux-gnu
DROP_IN_API_VERSION=2.72.1
# What Rust's standard library needs of the system, as `rustc --print native-static-libs` has it.
LINUX_LIBS="-lpthread -ldl -lm"
WINDOWS_LIBS="-lntdll -luserenv -lws2_32 -ldbghelp"

check_drop_in_target() {
    [[ " ${DROP_IN_TARGETS[*]} " == *" $1 "* ]] || die "--drop-in takes one of: ${DROP_IN_TARGETS[*]}"
}

# build_drop_in TARGET [CARGO_ARGUMENT...]: builds it. An empty TARGET is this machine.
build_drop_in() (
    target=$1
    [[ -z $target || -d $(rustc --print target-libdir --target "$target") ]] ||
        die "Rust has no standard library for $target; run \`rustup target add $target\`"
    case $target in
    *-windows-*) need "${target%%-*}-w64-mingw32-gcc" ;;
    i686-*) need 32/crti.o ;;
    esac
    cd "$FERRY_ROOT" || exit
    # Cargo does no link-time optimisation of a crate that is an rlib too, as this is for its tests.
    cargo rustc --locked --package ferry-dropin --lib --crate-type cdylib,staticlib \
        ${target:+--target "$target"} "${@:2}" >&2
)

# stage_libraries BUILT FOLDER TARGET: one target's two libraries, and their pkg-config files.
stage_libraries() {
    local from=$1/libdxil_spirv_c_shared to=$2/libdxil-spirv-c tools='' libs=$LINUX_LIBS kind
    [[ -e $from.a ]] || die "there is no $from.a"
    mkdir -p "$2/pkgconfig"
    if [[ $3 == *-windows-* ]]; then
        tools=${3%%-*}-w64-mingw32- libs=$WINDOWS_LIBS
        "${tools}strip" "$1/dxil_spirv_c_shared.dll" -o "$to-shared.dll"
        # Cargo's import library names the DLL as Cargo does.
        { echo EXPORTS && "${tools}objdump" --private-headers "$to-shared.dll" | grep -o 'dxil_spv_\w*'; } >"$to.def"
        "${tools}dlltool" --input-def "$to.def" --dllname "${to##*/}-shared.dll" --output-lib "$to-shared.dll.a"
        rm "$to.def"
    else
        strip --strip-debug "$from.so" -o "$to-shared.so.2"
        ln -s "${to##*/}-shared.so.2" "$to-shared.so"
    fi
    # Binutils take an object that has bitcode for one of another compiler's, and cannot index it.
    "${tools}objcopy" --strip-debug --remove-section=.llvmbc --remove-section=.llvmcmd "$from.a" "$to-static.a"
    for kind in shared static; do
        fill_in dxil-spirv-c.pc -e "s/@KIND@/$kind/" \
            -e "s/ @LIBS@/$([[ $kind == shared ]] || echo " $libs")/" >"$2/pkgconfig/dxil-spirv-c-$kind.pc"
    done
}

# fill_in FILE SED_ARGUMENT...: prints one of dropin/share.
fill_in() {
    sed -e "s/@VERSION@/$VERSION/; s/@API_VERSION@/$DROP_IN_API_VERSION/" "${@:2}" "$FERRY_ROOT/dropin/share/$1"
}

# stage_drop_in BUILT FOLDER OWN [TARGET...]: the libraries in BUILT, which are for the target OWN, go
# in FOLDER, and those of other targets below it. Cargo has put those in TARGET/PROFILE, beside BUILT.
stage_drop_in() {
    local built folder=$2 own=$3 target
    built=$(realpath "$1")
    stage_libraries "$built" "$folder" "$own"
    for target in "${@:4}"; do
        [[ $target == "$own" ]] || stage_libraries "${built%/*}/$target/${built##*/}" "$folder/$target" "$target"
    done
    fill_in meson.build -e "s/@OWN_TARGET@/$own/; s/@TARGETS@/${*:3}/" \
        -e "s/@LINUX_LIBS@/$LINUX_LIBS/; s/@WINDOWS_LIBS@/$WINDOWS_LIBS/" >"$folder/meson.build"
}
