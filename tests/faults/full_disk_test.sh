#!/usr/bin/env bash
# full_disk_test.sh CASE BIN_DIR: runs the real programs where files cannot grow.
# A full disk is a small tmpfs, in a mount namespace of this script's own.
set -euo pipefail
export LC_ALL=C
case=$1
bin=${RETAKE_BIN_DIR:-$2}

if [[ $case != SizeLimitKeepsOldFiles && ${3:-} != --inside ]]; then
  if ! unshare --map-root-user --mount mount -t tmpfs none /tmp 2>/dev/null; then
    echo "Skipped: this system allows no mount namespace with a tmpfs."
    exit 77
  fi
  exec unshare --map-root-user --mount "$0" "$case" "$bin" --inside
fi

work=$(mktemp -d)
disk=$work/disk
server=
clean_up() {
  [[ -z $server ]] || kill_server
  if mountpoint -q "$disk"; then umount "$disk"; fi
  rm -rf "$work"
}
trap clean_up EXIT
mkdir "$disk"

fail() { echo "FAILED: $*" >&2 && exit 1; }
retake() { "$bin/retake" --server "unix:$work/server.sock" --session main --user ann "$@"; }

# start_server DATA
start_server() {
  : >"$work/server.log"
  "$bin/retake-server" --data "$1" --listen "unix:$work/server.sock" 2>"$work/server.log" &
  server=$!
  until grep -q 'listening on' "$work/server.log"; do
    kill -0 "$server" || fail "the server ended: $(cat "$work/server.log")"
    sleep 0.02
  done
}

kill_server() {
  kill -KILL "$server" 2>/dev/null || true
  wait "$server" 2>/dev/null || true
  server=
}

# Leaves the given number of bytes free.
fill_disk() {
  cat /dev/zero >>"$disk/filler" 2>/dev/null || true
  truncate --size="-$1" "$disk/filler"
}

record_take() {
  retake open --example river-crossing
  retake save "$work/scenario.json"
  retake mode paused
  retake run 30
} >/dev/null

# refuses TEXT COMMAND...
refuses() {
  local said
  if said=$("${@:2}" 2>&1); then fail "${*:2} succeeded"; fi
  [[ $said == *"$1"* ]] || fail "${*:2} said: $said"
}

# Calls its arguments with each command that writes a file in $disk/files.
for_each_save() {
  local to=$disk/files
  "$@" retake save "$to/scenario.json"
  "$@" retake recover rescue "$to/rescue.json"
  "$@" retake export "$to/take.retake"
  "$@" retake save-game "$to/game.retake"
  "$@" retake picture "$to/picture.png"
  "$@" retake server backup "$to/backup"
  "$@" retake export-0ad "$work/scenario.json" "$to/map.xml"
  "$@" retake import-0ad "$work/map.xml" "$to/imported.json"
}

quietly() { "$@" >/dev/null 2>"$work/said" || fail "$*: $(cat "$work/said")"; }
digests() { (cd "$disk/files" && sha256sum -- *); }

# Saves once, and then changes the work, so that a second save would differ.
save_old_files() {
  start_server "$work/data"
  record_take
  quietly retake export-0ad "$work/scenario.json" "$work/map.xml"
  mkdir "$disk/files"
  for_each_save quietly
  old=$(digests)
  quietly retake mode edit
  quietly retake terrain raise --at 40,40 --radius 10 --by 2
  quietly retake resimulate
  quietly retake save "$work/scenario.json"
  quietly retake export-0ad "$work/scenario.json" "$work/map.xml"
}

FullDiskKeepsOldFiles() {
  mount -t tmpfs -o size=16m none "$disk"
  save_old_files
  local free
  for free in 0 4096; do
    fill_disk $free
    for_each_save refuses 'No space left on device'
    [[ $(digests) == "$old" ]] || fail "a file has changed"
    [[ -z $(find "$disk/files" -name '.*') ]] || fail "a draft was left"
  done
  rm "$disk/filler"
  for_each_save quietly
  [[ $(digests) != "$old" ]] || fail "nothing was saved"
}

# The first makes a write fail. The second ends the program in the middle of one.
with_failing_writes() (trap '' XFSZ && ulimit -f 1 && "$@")
dies_writing() {
  local code=0
  (ulimit -c 0 -f 1 && "$@") >/dev/null 2>&1 || code=$?
  ((code == 128 + $(kill -l XFSZ))) || fail "$* ended with $code"
} 2>/dev/null

SizeLimitKeepsOldFiles() {
  save_old_files
  for_each_save refuses 'File too large' with_failing_writes
  for_each_save dies_writing
  [[ $(digests) == "$old" ]] || fail "a file has changed"
}

# The log's last page may have room for a few more.
mark_until_refused() {
  local said
  while said=$(retake marker add "m$((markers + 1))" 2>&1); do
    ((++markers < 100)) || fail "the full disk takes every change"
  done
  [[ $said == *'the disk is full'* ]] || fail "the refusal was: $said"
}

expect_markers() {
  local found
  found=$(retake marker list --json | { grep -o '"m[0-9]*"' || true; } | wc -l)
  ((found == markers)) || fail "$found markers, not $markers"
}

saves_elsewhere() {
  rm -f "$work"/out.*
  expect_markers
  quietly retake recover rescue "$work/out.json"
  cmp "$work/out.json" "$work/scenario.json"
  refuses 'is written, but the server did not note it' retake export "$work/out.retake"
  quietly "$bin/retake-replay" verify "$work/out.retake"
  quietly retake picture "$work/out.png"
  quietly retake server backup "$work/out.backup"
}

ServerOutlastsFullDisk() {
  markers=0
  # Too small for the 4 MiB that RocksDB reserves for a log where it can.
  mount -t tmpfs -o size=3m none "$disk"
  start_server "$disk/data"
  record_take
  quietly retake seek 10
  for _ in running restarted; do
    fill_disk 0
    mark_until_refused
    saves_elsewhere
    kill_server
    # Dropping them would make room.
    rm -rf "$disk/data/checkpoints"
    fill_disk 0
    start_server "$disk/data"
    grep -q 'for now not changed' "$work/server.log" || fail "the log hides the full disk"
    saves_elsewhere
  done
  rm "$disk/filler"
  quietly retake marker add "m$((++markers))"
  quietly retake run 30
  kill_server
  start_server "$disk/data"
  expect_markers
  quietly retake audit
}

"$case"
