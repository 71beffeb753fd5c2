# shellcheck shell=bash
# Shared by the scripts: the package lists, and building. Source it from the top of the repository.

LIBRARY_PACKAGES=(libsnmp-dev libjson-c-dev libibumad-dev libibmad-dev libsystemd-dev libcap-dev libmnl-dev)
# shellcheck disable=SC2034  # each script uses the lists that it needs
BUILD_PACKAGES=(build-essential cmake pkg-config "${LIBRARY_PACKAGES[@]}")
# shellcheck disable=SC2034
SIMULATION_PACKAGES=(snmp snmpd python3 libcmocka-dev libibverbs-dev util-linux mount)
# Debian's own, which sees the python3-* packages.
# shellcheck disable=SC2034
PYTHON=/usr/bin/python3
export PATH="$PATH:/usr/sbin:/sbin"

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { printf '%s\n' "$output" >&2; return 1; }
}

# Installs the Debian packages that are missing, without starting their services.
install_packages() {
    local package missing=() policy=/usr/sbin/policy-rc.d
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${#missing[@]} Debian packages..." >&2
    quietly as_root apt-get update
    (
        # A subnet manager that started by itself could take over a real fabric.
        if [ ! -e $policy ]; then
            trap 'as_root rm -f $policy' EXIT
            printf '#!/bin/sh\nexit 101\n' | as_root install -m 755 /dev/stdin $policy
        fi
        quietly as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
    )
    # Nor may it, or any other server that only the tests use, start at the next boot.
    for package in "${missing[@]}"; do
        [ "$package" = snmpd ] || [ ! -e "/etc/init.d/$package" ] || quietly as_root update-rc.d "$package" disable
    done
}

# Debian ships net-snmp without the IETF's base MIBs. Its erlang-snmp package has the three that ours import.
fetch_base_mibs() {
    local folder=build/base-mibs module
    [ ! -e $folder/SNMPv2-CONF ] || return 0
    mkdir -p $folder/unpacked
    (cd $folder/unpacked && download_package erlang-snmp && dpkg-deb -x ./*.deb .)
    for module in SNMPv2-SMI SNMPv2-TC SNMPv2-CONF; do
        cp "$(find $folder/unpacked -name $module.mib -print -quit)" $folder/$module
    done
    rm -r $folder/unpacked
}

# Puts a package's .deb in the current folder.
download_package() {
    apt-get download -qq "$1" 2>/dev/null || { as_root apt-get update -qq && apt-get download -qq "$1"; }
}

# unpack_packages FOLDER "SUITE..." ARCHITECTURE [APT_OPTION]... PACKAGE...
# Unpacks packages of any Debian release, with all that they depend on, from this machine's own mirror. Nothing is
# installed. It does nothing if the folder is there.
unpack_packages() {
    local folder=$PWD/$1 suites=$2 architecture=$3 state mirror suite package link
    shift 3
    [ ! -d "$folder" ] || return 0
    echo "Unpacking $* of Debian ${suites##* } ($architecture)" >&2
    state=$folder.partial
    rm -rf "$state"
    mkdir -p "$state"/{lists/partial,cache/archives/partial,root}
    touch "$state/status"
    # shellcheck disable=SC2016  # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | head -n 1)
    [ -n "$mirror" ] || { echo "apt knows no mirror of Debian 12; run apt-get update" >&2; return 1; }
    for suite in $suites; do
        echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
    done >"$state/sources.list"
    local apt=(apt-get -qq -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status"
        -o "Dir::State::extended_states=$state/extended" -o "Dir::Cache=$state/cache"
        -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null -o Debug::NoLocking=1
        -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends "$@"
    for package in "$state"/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$state/root"
    done
    find "$state/root" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$state/root$(readlink "$link")" "$link"
    done
    mv "$state/root" "$folder"
    rm -rf "$state"
}

# Omni-Path's fabric manager and opareport. They are not installed, so that no service of theirs can start.
unpack_opa_fm() {
    local folder=build/opa-fm package
    install_packages opa-basic-tools libexpat1
    [ ! -d $folder ] || return 0
    rm -rf $folder.partial
    mkdir -p $folder.partial
    for package in opa-fm opa-fastfabric; do
        (cd $folder.partial && download_package $package && dpkg-deb -x ./*.deb . && rm ./*.deb)
    done
    mv $folder.partial $folder
}

# Debian 12's snmp_exporter and its generator are too old for today's format.
unpack_snmp_exporter() {
    unpack_packages build/exporter trixie "$(dpkg --print-architecture)" prometheus-snmp-exporter
}

# build FOLDER [CMAKE_OPTION]...
build() {
    cmake -S . -B "$@" --log-level=WARNING >/dev/null
    quietly cmake --build "$1" --parallel "$(nproc)"
}

# shellcheck disable=SC2034
FUZZ_PACKAGES=(clang libclang-rt-14-dev)

build_fuzzers() {
    cmake -S . -B build/fuzz -DCMAKE_C_COMPILER=clang -DFABRIC_TESTS=ON -DFABRIC_WERROR=ON \
        -DFABRIC_SANITIZE=address,undefined,fuzzer-no-link -DCMAKE_C_FLAGS_RELWITHDEBINFO="-O1 -DNDEBUG" \
        --log-level=WARNING >/dev/null
    quietly cmake --build build/fuzz --parallel "$(nproc)" --target fuzzers
}
