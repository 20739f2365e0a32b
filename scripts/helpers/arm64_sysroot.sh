#!/usr/bin/env bash
# Usage: arm64_sysroot.sh FOLDER
# Unpacks Debian's ARM64 builds of the simulation core's libraries into FOLDER.
# apt works on a state of its own, so the system gains no architecture.
set -euo pipefail

sysroot=$(realpath -m -- "$1")
[[ ! -d $sysroot ]] || exit 0
libraries=(libprotobuf-dev libabsl-dev libfmt-dev libxxhash-dev zlib1g-dev)

mkdir -p "$(dirname "$sysroot")"
work=$(mktemp -d "$sysroot.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache/archives/partial
touch status
private=(
  -o "Dir::State::Lists=$work/lists" -o "Dir::State::status=$work/status" -o "Dir::Cache=$work/cache"
  -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Acquire::Languages=none
  -o "APT::Sandbox::User=$(id -un)"
)

echo "Fetching ARM64 builds of ${libraries[*]}"
# A source with nothing for ARM64 should not stop a download from the others.
apt-get "${private[@]}" update -qq || true
# Each library's runtime package has a version in its name. The C library comes with the compiler.
mapfile -t runtimes < <(
  apt-cache "${private[@]}" depends --important "${libraries[@]}" |
    awk '$1 == "Depends:" && $2 !~ /^<|-dev$/ { print $2 }'
)
apt-get "${private[@]}" download -qq "${libraries[@]}" "${runtimes[@]}"
for package in ./*.deb; do dpkg-deb --extract "$package" unpacked; done
mv unpacked "$sysroot"
