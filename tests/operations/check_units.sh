#!/usr/bin/env bash
# check_units.sh Verify|SystemCalls BIN_DIR: checks deploy/systemd without a running systemd.
set -euo pipefail
export LC_ALL=C
deploy=$(cd "$(dirname "$0")/../../deploy" && pwd)
bin=$2
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$work"' EXIT

for tool in systemd-analyze strace curl; do
  command -v $tool >/dev/null || { echo "Skipped: $tool is not installed." && exit 77; }
done

# Prints a file of deploy/ with this run's paths in place of the installed ones.
localise() {
  sed -e "s|/usr/bin/retake|$bin/retake|; s|/var/lib/retake|$work/data|; s|/run/retake/|$work/|" "$deploy/$1"
}

Verify() {
  local unit complaints
  for unit in "$deploy"/systemd/*.{service,timer}; do localise "systemd/${unit##*/}" >"$work/${unit##*/}"; done
  # It exits with 0 after a warning, such as that of a misspelt setting.
  complaints=$(systemd-analyze verify "$work"/*.{service,timer} 2>&1) || complaints+=" (failed)"
  [[ -z $complaints ]] || { echo "$complaints" && return 1; }
  for unit in "$work"/*.service; do systemd-analyze security --offline=true --threshold=15 "$unit" | tail -n 1; done
}

# Prints the system calls that the given names and @groups stand for.
expand_calls() {
  local name
  for name; do
    if [[ $name == @* ]]; then
      # shellcheck disable=SC2046 # One word a line.
      expand_calls $(systemd-analyze syscall-filter "$name" | awk '/^ +[^ #]/ { print $1 }')
    else
      echo "$name"
    fi
  done
}

# allowed_calls UNIT: its filters add and, with ~, remove in order.
allowed_calls() {
  local allowed='' names
  while read -ra names; do
    if [[ ${names[0]} == '~'* ]]; then
      allowed=$(grep -vxFf <(expand_calls "${names[@]#'~'}") <<<"$allowed")
    else
      allowed+=$'\n'$(expand_calls "${names[@]}")
    fi
  done < <(sed -n 's/^SystemCallFilter=//p' "$deploy/systemd/$1")
  echo "$allowed"
}

# check_trace UNIT TRACE fails on whatever the unit's sandbox would have refused. With netlink, the C library only
# asks which addresses the machine has, and does without the answer.
check_trace() {
  local refused
  refused=$(
    sed -nE 's/^[0-9]+ +([a-z_0-9]+)\(.*/\1/p' "$2" | sort -u | grep -vxFf <(allowed_calls "$1")
    grep -E 'mmap\(.*PROT_WRITE\|PROT_EXEC|mprotect\(.*PROT_EXEC' "$2"
    grep -E ' socket(pair)?\(' "$2" | grep -vE 'AF_(UNIX|INET|INET6|NETLINK),'
    true
  )
  grep -q ' exit_group(0' "$2" || refused+=" (the trace has no clean exit)"
  [[ -z $refused ]] || { echo "$1 would refuse: $refused" && return 1; }
}

await() {
  until "$@"; do
    kill -0 "$server"
    sleep 0.02
  done
}

SystemCalls() {
  local tracer backup
  # LeakSanitizer does not work under a tracer.
  export ASAN_OPTIONS=detect_leaks=0 RETAKE_SERVER=unix:$work/server.sock
  localise server.conf | sed -E 's/^#(record)/\1/; s/^#(metrics.*):7401/\1:0/' >"$work/server.conf"
  strace -f -o "$work/server.trace" "$bin/retake-server" --config "$work/server.conf" 2>"$work/log" &
  tracer=$! server=$!
  await grep -qs 'listening on' "$work/log"
  read -r server <"$work/data/data.lock"

  "$bin/retake" new --tiles 16 --players 2
  "$bin/retake" set triggers.count '{"conditions": [{"time": {"tick": 2}}], "effects": [{"script": {"source": "state.n = 1"}}]}'
  "$bin/retake" mode paused
  "$bin/retake" run 20
  "$bin/retake" mode edit
  "$bin/retake" terrain raise --by 2 --at 30,30 --radius 8
  "$bin/retake" impact
  "$bin/retake" export --resimulate "$work/take.replay"
  "$bin/retake" game reload
  curl --fail --silent --noproxy '*' --output /dev/null "$(grep -o 'http://.*' "$work/log")"

  backup=$(localise systemd/retake-backup.service | sed -nE "s/^ExecStart=.* -c '(.*)'/\1/; T; s/([$%])\1/\1/gp")
  STATE_DIRECTORY=$work strace -f -o "$work/backup.trace" sh -c "$backup"
  "$bin/retake-server" restore --check "$work"/*day.backup

  kill "$server"
  server=
  wait "$tracer"
  grep -qF "execve(\"$bin/retake-game\"" "$work/server.trace" || { echo "The game has no process." && return 1; }
  grep -q 'RLIMIT_DATA, {rlim_cur=2097152\*1024' "$work/server.trace" || { echo "The game has no cap." && return 1; }
  check_trace retake-server.service "$work/server.trace"
  check_trace retake-backup.service "$work/backup.trace"
}

"$1"
