# shellcheck shell=bash
# What the scripts here and in .ci share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # for the scripts
readonly skipped=77 # the exit status of a check that cannot run here

die() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# Prints the comment at the top of the running script.
print_usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# A need is a header or a command.
is_present() {
    case $1 in
    *.h | *.hpp) echo "#if !__has_include(<$1>)"$'\n#error\n#endif' | "${CC:-cc}" -E - &>/dev/null ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

# Each argument is NEED:PACKAGE, or the name of a Debian package alone.
need_packages() {
    local pair missing=() as_root=()
    for pair in "$@"; do
        case $pair in
        *:*) is_present "${pair%%:*}" ;;
        *) [[ $(dpkg-query -W -f '${db:Status-Status}' "$pair" 2>/dev/null) == installed ]] ;;
        esac || missing+=("${pair#*:}")
    done
    ((${#missing[@]} > 0)) || return 0
    is_present apt-get || die "install what Debian calls ${missing[*]}, then run this again"
    if ((EUID != 0)); then
        sudo -n true 2>/dev/null || die "packages are missing. Run this, then try again:
    sudo sh -c 'apt-get update && apt-get install ${missing[*]}'"
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get -qq update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

need_build_tools() {
    need_packages "${CC:-cc}:gcc" "${CXX:-c++}:g++" stdio.h:libc6-dev make:make cmake:cmake \
        zlib.h:zlib1g-dev cmocka.h:libcmocka-dev pkg-config:pkg-config
}

# Usage: configure FOLDER [CMAKE-OPTION]...
configure() {
    local generator=${CMAKE_GENERATOR:-Unix Makefiles} log
    if [[ -z ${CMAKE_GENERATOR:-} ]] && is_present ninja; then
        generator=Ninja
    fi
    # As a variable, the generator is only a default, which a folder configured before overrides.
    log=$(CMAKE_GENERATOR=$generator cmake -S "$root" -B "$@") || die "CMake failed:"$'\n'"$log"
    sed -n 's/^-- Baton: /Baton: /p' <<<"$log"
}

job_count() {
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

# Usage: build FOLDER [TARGET]...
build() {
    cmake --build "$1" --parallel "$(job_count)" ${2:+--target "${@:2}"}
}

# Usage: program FOLDER NAME
program() {
    find "$1/" -type f -name "$2" -print -quit | grep . || die "$1 holds no $2"
}
