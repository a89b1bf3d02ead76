# shellcheck shell=bash
# Pinned environments from conda-forge, kept in the user's cache folder.

# Prints the first of micromamba, mamba and conda that is installed.
conda_program() {
    type -P micromamba || type -P mamba || type -P conda
}

# conda_environment NAME PACKAGE...: prints the folder of an environment with these packages,
# making it first if need be. Other pins give another folder.
conda_environment() {
    local name=$1 pins folder
    shift
    pins=$(echo "$*" | cksum | cut -d' ' -f1)
    folder=${XDG_CACHE_HOME:-$HOME/.cache}/ferry-tools/$name-$pins
    if [[ ! -e $folder/.complete ]]; then
        echo "Installing $* into $folder" >&2
        rm -rf "$folder"
        "$(conda_program)" create --yes --quiet --prefix "$folder" \
            --override-channels --channel conda-forge "$@" >&2 || return
        touch "$folder/.complete"
    fi
    echo "$folder"
}
