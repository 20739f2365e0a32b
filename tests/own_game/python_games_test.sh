#!/usr/bin/env bash
# python_games_test.sh PassTheKit|TowerDefencePlays BIN_DIR: checks the Python examples.
# shellcheck disable=SC2016  # Single quotes hold jq programs.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=scripts/helpers/checking.sh
source "$root/scripts/helpers/checking.sh"
examples=$root/docs/examples
PATH=$2:$PATH
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || { kill "$server"; wait; }; rm -rf "$work"' EXIT
cd "$work"

# expect CLAIM COMMAND... fails unless the jq program CLAIM is true of the command's JSON.
expect() {
  "${@:2}" --json >answer || fail "'${*:2}' failed: $(<answer)"
  jq -e "$1" answer >/dev/null || fail "'$1' is false of '${*:2}': $(<answer)"
}

PassTheKit() {
  local clean='[.subjects[].checks[].findings[]] == []'
  local skipped='[.subjects[].checks[] | select(.outcome != "passed") | .check]'
  # The seeded orders call waves early, so a short play has creeps.
  expect "$clean and $skipped == []" retake-replay check-game --game "$examples/tower_defence/run" --ticks 40
  expect "$clean and $skipped - [\"reads\", \"patch\", \"skipping\"] == []" \
    retake-replay check-game --game "$examples/minimal/run" --ticks 10
}

# Prints all that is shown, but the entity that $1 names.
shown_without() {
  retake entity list --json | jq --arg id "$1" '.entities[] | select(.id != $id)'
  retake world --json
  retake events --json
}

TowerDefencePlays() {
  local tree before
  unset RETAKE_GAME
  # shellcheck disable=SC2031  # The subshell is that of another function.
  export RETAKE_SERVER=unix:$work/server.sock
  retake-server --game "$examples/tower_defence/run" --data data --listen "$RETAKE_SERVER" --no-auto-check 2>log &
  server=$!
  wait_until grep -qs 'listening on' log

  retake open --example two-fords
  expect '.findings == []' retake lint
  retake mode paused
  retake order build_tower --player 1 --at 46,138 --tower catapult
  retake order build_tower --player 1 --at 114,90 --tower catapult
  retake order sell --player 1 --entities Watchtower
  retake run 0:30
  expect '[.events[].text] | any(. == "killed by catapult") and any(test("costs 110 gold, and there is 90"))' retake events

  # Static data counts from its first read.
  retake mode edit
  retake set templates.brute.health 400
  expect '[.ranges[].status] == ["valid"]' retake status
  retake set templates.raider.speed 5
  expect '[.ranges[] | [.status, .from]] == [["valid", 0], ["invalid", 100]]' retake status
  retake undo

  # A tree in a far corner stands at once, and changes nothing but itself.
  before=$(shown_without '')
  tree=$(retake entity add tree --at 158,158 --json | jq -r .id)
  expect "any(.entities[]; .id == \"$tree\")" retake entity list
  retake resimulate
  [[ $(shown_without "$tree") == "$before" ]] || fail "a far tree disturbed the play"

  # A patch leaves what was sold gone, and an intervention leaves the past alone.
  retake mode edit
  retake set entities.Watchtower.x 102
  expect '.entities == []' retake entity list --template arrow_tower
  retake undo
  retake entity add frost_hut --at 62,126 --player 1 --now
  expect '.entities | length == 1' retake entity list --template frost_hut
  retake seek 0:29
  expect '.entities == []' retake entity list --template frost_hut
}

"$1"
