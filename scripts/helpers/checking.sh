# shellcheck shell=bash
# For the scripts that check the packages and deploy/.

as_root=()
if ((EUID != 0)); then as_root=(sudo); fi

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

is_installed() {
  dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qxE 'installed|config-files'
}

# expect_exit CODE COMMAND...
expect_exit() {
  local code=0
  "${@:2}" || code=$?
  ((code == $1)) || fail "'${*:2}' exited with $code, not $1"
}

# wait_until COMMAND... tries it for two minutes.
wait_until() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || fail "gave up waiting for '$*'"
    sleep 0.2
  done
}

# Runs this script again with only loopback, and in a process namespace whose
# end is the end of every daemon that it started.
isolate_self() {
  # shellcheck disable=SC2016  # The inner shell expands these.
  "${as_root[@]}" unshare --net --uts --pid --fork --kill-child --mount-proc env "PATH=$PATH:/usr/sbin" \
    bash -ec 'ip link set lo up; ip address add 127.0.0.2/8 dev lo; hostname localhost; "$@"; exit' _ "$0" "$@"
}

require_isolation() {
  [[ $(ip -brief link show up) =~ ^lo[^$'\n']*$ && $PPID == 1 ]] || fail "--isolated is for this script's own use"
}

# record_corpora makes two folders of five replays here: `passing`, and
# `failing`, in which one is cut short.
record_corpora() (
  export RETAKE_SERVER=unix:$PWD/server.sock RETAKE_SESSION=corpus
  retake-server --data data --listen "$RETAKE_SERVER" 2>server.log &
  trap 'kill $!; wait' EXIT
  wait_until grep -qs 'listening on' server.log
  mkdir passing
  retake open --example river-crossing >/dev/null
  retake mode paused >/dev/null
  for take in 1 2 3 4 5; do
    retake run 0:12 >/dev/null
    retake export "passing/take $take.retake" >/dev/null
  done
  cp -r passing failing
  truncate --size=-10 'failing/take 3.retake'
)

# expect_reports FOLDER FAILURES checks the merged reports of one of those corpora.
expect_reports() {
  [[ -s $1/junit.xml && -s $1/report.html ]] || fail "$1 lacks junit.xml or report.html"
  jq -e --argjson failures "$2" '.ok == ($failures == 0) and (.replays | length == 5
    and (unique_by(.file) | length) == 5 and (map(select(.ok | not)) | length) == $failures)' \
    "$1/report.json" >/dev/null || fail "$1/report.json does not list five replays once each, with $2 failing"
}
