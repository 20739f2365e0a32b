# shellcheck shell=bash
# Installing and building, for the scripts that source this file.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# install_packages GROUP... installs what is missing of those groups of packages.txt.
install_packages() {
  local needed missing=() package as_root=()
  mapfile -t needed < <(
    awk -v groups=" $* " 'index(groups, " " $1 " ") { for (i = 2; i <= NF; ++i) print $i }' \
      "$root/scripts/helpers/packages.txt"
  )

  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt. Retake needs its equivalents of these Debian packages:" >&2
    echo "${needed[*]}" | fold -s >&2
    return
  fi
  for package in "${needed[@]}"; do
    if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  # One broken package source should not stop an install from the others.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# build PRESET [TARGET...] builds the targets, or everything.
build() {
  local preset=$1
  shift
  (
    cd "$root" &&
      cmake --preset "$preset" --log-level=WARNING >/dev/null &&
      cmake --build --preset "$preset" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:-all}"
  )
}
