#!/usr/bin/env bash
# Usage: narrate.sh PROGRAMS RESULTS [MAP.xml]
# Shows the main job on a private server, with the programs in the folder
# PROGRAMS, and leaves the pictures and the replay in the folder RESULTS.
# shellcheck disable=SC2016  # Single quotes hold jq programs.
set -euo pipefail

PATH=$(realpath -- "$1"):$PATH
results=$2
map=${3:+$(realpath -- "$3")}
game_data=${RETAKE_0AD_DATA:-/usr/share/games/0ad/mods/public/public.zip}

# A jq filter on units. On an imported map everyone marches.
soldiers=.
chapter=0
bold='' plain=''
if [[ -t 1 && -z ${NO_COLOR:-} ]]; then bold=$'\e[1m' plain=$'\e[0m'; fi

say() {
  printf '\n%s%d. %s%s\n' "$bold" $((++chapter)) "$*" "$plain"
}

# Prints a command, with any long list of ids shortened.
echo_command() {
  echo "\$ $*" | sed -E 's/([0-9a-f]{16}),[0-9a-f,]{17,}/\1,.../'
}

show() {
  echo_command "$@"
  "$@"
}

show_quietly() {
  echo_command "$@"
  "$@" >/dev/null
}

clean_up() {
  if [[ -n ${server:-} ]]; then
    kill "$server" 2>/dev/null || true
    wait "$server" || true
  fi
  rm -rf "$scratch"
}

start_server() {
  scratch=$(mktemp -d)
  trap clean_up EXIT
  export RETAKE_SERVER=unix:$scratch/server.sock RETAKE_SESSION=demo
  # With no background check, the timeline stays red until `retake impact`.
  retake-server --data "$scratch/data" --listen "$RETAKE_SERVER" --no-auto-check 2>"$scratch/log" &
  server=$!
  until grep -qs 'listening on' "$scratch/log"; do
    if ! kill -0 "$server" 2>/dev/null; then
      cat "$scratch/log" >&2
      exit 4
    fi
    sleep 0.05
  done
}

# units [JQ-OPTION...] FILTER applies a filter to the players' units at the playhead.
units() {
  retake --json entity list |
    jq '.entities | map(select(.kind == "unit" and .player > 0))' | jq -r "$@"
}

# The place of the unit nearest to the middle of a player's units, or nothing.
heart_of() {
  units --argjson player "$1" 'map(select(.player == $player)) | select(length > 0)
    | (map(.x) | add / length) as $x | (map(.z) | add / length) as $z
    | min_by(hypot(.x - $x; .z - $z)) | "\(.x | floor),\(.z | floor)"'
}

# The players' soldiers at the playhead, as {"1": {"count": 40, "health": 3200}}.
armies() {
  units -c "$soldiers"' | group_by(.player)
    | map({key: "\(.[0].player)", value: {count: length, health: (map(.health) | add | round)}})
    | from_entries'
}

# compare START BEFORE AFTER tabulates three results of `armies`.
compare() {
  jq -nr --argjson start "$1" --argjson before "$2" --argjson after "$3" '
    ["", "at the start", "before the edit", "after the edit"],
    ($start | keys_unsorted[] as $player | ["player \($player)"] + ([$start, $before, $after]
      | map(.[$player] | if . then "\(.count) with \(.health) HP" else "none left" end)))
    | @tsv' | awk -F '\t' '{ printf "%-11s%-21s%-21s%s\n", $1, $2, $3, $4 }'
}

open_example() {
  say "Open the example: two armies, a river and one narrow ford."
  show retake open --example river-crossing
  soldiers='map(select(.template != "worker"))'
  attacker=1 target=260,192 length=2:00 moment=0:20
  view=(--at "192,192" --width 128)
}

widen_ford() {
  say "The ford is a bottleneck. Seek back, and widen it on the spot."
  show_quietly retake seek 0:05
  show_quietly retake mode edit
  for z in 174 192 210; do
    show_quietly retake terrain flatten --height -0.4 --at "192,$z" --radius 24
  done
}

# The two players with the most units fight.
open_map() {
  local options=() defender
  if [[ -e $game_data ]]; then options=(--game-data "$game_data"); fi
  say "Import the 0 A.D. map, and open it."
  show retake import-0ad "$map" scenario.json "${options[@]}"
  show retake open scenario.json
  read -r attacker defender < <(units 'group_by(.player) | sort_by(-length) | map(.[0].player) | join(" ")')
  defender=${defender%% *}
  length=4:00 moment=0:30 view=()
  target=$(retake --json get terrain.tiles | jq -r '"\(.value * 2),\(.value * 2)"')
  if [[ -z $attacker ]]; then
    say "No player has units here, so give player 1 a scout."
    attacker=1
    [[ $(retake --json get players | jq '.value | has("1")') == true ]] ||
      show_quietly retake set players.1 '{"name": "Player 1"}'
    show_quietly retake entity add cavalry --player 1 --at "$target"
  elif [[ -n $defender ]]; then
    target=$(heart_of "$defender")
  fi
}

pour_lava() {
  say "Seek back, and pour lava across the attackers' way."
  show_quietly retake seek 0:05
  show_quietly retake mode edit
  show_quietly retake terrain paint lava --at "$crossing" --radius 24
}

record() {
  say "Record a play-test: player $attacker attacks."
  show_quietly retake mode paused
  show_quietly retake order attack-move --player "$attacker" --to "$target" --entities "$(
    units --argjson player "$attacker" "$soldiers"' | map(select(.player == $player).id) | join(",")'
  )"
  show retake run "$length"
}

draw() {
  show retake picture "$1.png"
  show retake picture "$1-close.png" "${view[@]}"
}

mkdir -p "$results"
start_server
cd "$results"

if [[ -z $map ]]; then open_example; else open_map; fi
start=$(armies)
record
before=$(armies)

say "Scrub back to $moment, and look."
show retake seek "$moment"
if [[ -n $map ]]; then
  crossing=$(heart_of "$attacker")
  crossing=${crossing:-$target}
  view=(--at "$crossing" --width 200)
fi
draw before

if [[ -z $map ]]; then widen_ford; else pour_lava; fi

say "The timeline is red: it was played on the old map. Nothing is deleted."
show retake status

say "Ask what the edit changed, worst first. Whatever it did not change turns green."
show retake impact --picture impact.png

say "Re-simulate the same orders on the new map. The timeline is green again."
show retake resimulate
show_quietly retake seek "$moment"
draw after
show_quietly retake seek "$length"
after=$(armies)

say "Export the take, and check every tick of it with no server."
show retake export replay.retake
show retake-replay verify replay.retake

if [[ $before == "$after" ]]; then
  say "The edit left the outcome as it was. The armies at $length:"
else
  say "The edit changed the outcome. The armies at $length:"
fi
compare "$start" "$before" "$after"
echo
echo "The pictures and the replay are in $PWD"
