#!/usr/bin/env bash
# Usage: completion_test.sh BUILD | --installed PREFIX
# Installs from the folder BUILD, and presses Tab in the real shells. Each has
# to find the completion by itself, in the folder where it was installed.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
if [[ $1 == --installed ]]; then
  prefix=$2
else
  prefix=$scratch/prefix
  cmake --install "$1" --prefix "$prefix" --component tools >/dev/null
fi
cd "$scratch"
mkdir -p home/.local/share/fish/generated_completions work/saves
touch work/saved.retake 'work/two words.retake'

# What is typed before Tab, and the words that the shell then runs.
cases=(
  'retake resim' 'retake|resimulate'
  'retake --session seek --json terrain flat' 'retake|--session|seek|--json|terrain|flatten'
  'retake --server unix:/a/b mode playb' 'retake|--server|unix:/a/b|mode|playback'
  'retake status --sess' 'retake|status|--session'
  'retake open two' 'retake|open|two words.retake'
  'retake seek saved' 'retake|seek|saved'
  'retake-server --data sav' 'retake-server|--data|saves'
  'retake-server access issue ann --role=vi' 'retake-server|access|issue|ann|--role=viewer'
  'retake-replay verify saves two' 'retake-replay|verify|saves|two words.retake'
  'retake-replay verify --junit=saved' 'retake-replay|verify|--junit=saved.retake'
)
cat >work/note <<'EOF'
#!/usr/bin/env bash
IFS='|'
echo "${*%/}" >>"$NOTES"
EOF
chmod +x work/note

# press_tab_in SHELL SETUP
press_tab_in() {
  {
    echo "$2"
    # Ctrl-A goes to the start of the line.
    for ((i = 0; i < ${#cases[@]}; i += 2)); do printf '%s\t\001./note \n' "${cases[i]}"; done
    echo exit
  } | env --ignore-environment --chdir=work "HOME=$scratch/home" TERM=xterm "NOTES=$scratch/${1%% *}" \
    "PATH=${RETAKE_BIN_DIR:-$prefix/bin}:$PATH" "XDG_DATA_DIRS=$prefix/share" \
    script --quiet --command "$1" /dev/null >/dev/null
}

press_tab_in 'bash --norc' 'source /usr/share/bash-completion/bash_completion' &
press_tab_in 'zsh -f' "bindkey -e; fpath+=($prefix/share/zsh/site-functions); autoload compinit; compinit -uD" &
press_tab_in fish 'set fish_autosuggestion_enabled 0' &
wait

for ((i = 1; i < ${#cases[@]}; i += 2)); do echo "${cases[i]}"; done >expected
diff --unified --from-file expected bash zsh fish

if error=$("$prefix/bin/retake" completion tcsh 2>&1) || [[ $error != *'bash, zsh or fish'* ]]; then
  echo "An unknown shell should be refused, but got: $error" >&2
  exit 1
fi
