# shellcheck shell=bash
# For the scripts that check exports against Debian's 0 A.D.

# shellcheck source=scripts/helpers/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
# shellcheck source=scripts/helpers/checking.sh
source "$root/scripts/helpers/checking.sh"

game_data=/usr/share/games/0ad/mods/public/public.zip

# prepare PROGRAMS installs 0 A.D., and puts Retake's programs on the PATH. It
# builds them if PROGRAMS is empty.
prepare() {
  local programs=$1
  if [[ $programs == -* ]]; then
    sed -n '2,/^[^#]/s/^# //p' "$0"
    exit 2
  fi
  if [[ -z $programs ]]; then
    install_packages build
    build release retake retake-server
    programs=$root/build/bin
  fi
  [[ -x $programs/retake ]] || fail "there is no retake in $programs"
  install_packages zero_ad
  [[ -f $game_data ]] || fail "there is no $game_data"
  PATH=$(realpath "$programs"):$PATH
}

run_python() {
  /usr/bin/python3 -B "$root/scripts/helpers/zero_ad/$1" "${@:2}"
}
