#include "common/completion/shell_scripts.h"

#include "absl/strings/str_replace.h"

namespace retake::completion {
namespace {

constexpr const char* kBashScript = R"sh(# shellcheck shell=bash
# Completion for @PROGRAM@, which answers from its own commands and options.
@FUNCTION@() {
  local line=${COMP_LINE:0:COMP_POINT} words=() answer word i
  # Bash splits words at = and : too. Join them again, up to the cursor.
  for ((i = 0; i <= COMP_CWORD; ++i)); do
    if ((i == 0)) || [[ $line == [[:space:]]* ]]; then words+=(""); fi
    line=${line#"${line%%[![:space:]]*}"}
    word=${COMP_WORDS[i]}
    words[-1]+=${line:0:${#word}}
    line=${line:${#word}}
  done
  mapfile -t answer < <(printf '%s\0' "${words[@]:1}" |
    "${1/#\~\//$HOME/}" completion bash --suggest 2>/dev/null)
  COMPREPLY=()
  case ${answer[0]-} in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    words) for word in "${answer[@]:1}"; do COMPREPLY+=("${word%%$'\t'*}"); done ;;
  esac
}
complete -F @FUNCTION@ @PROGRAM@)sh";

constexpr const char* kZshScript = R"sh(#compdef @PROGRAM@
# Completion for @PROGRAM@, which answers from its own commands and options.
@FUNCTION@() {
  local -a answer described
  local program=${(Q)words[1]}
  answer=("${(@f)$(printf '%s\0' "${(@Q)words[2,CURRENT-1]}" "$PREFIX" |
    "${program/#\~\//$HOME/}" completion zsh --suggest 2>/dev/null)}")
  compset -P 1 '--*='
  case $answer[1] in
    files) _files ;;
    folders) _files -/ ;;
    words)
      described=("${(@)${(@)answer[2,-1]%$'\t'}/$'\t'/:}")
      _describe @PROGRAM@ described
      ;;
  esac
}
if [[ $funcstack[1] == _@PROGRAM@ ]]; then
  @FUNCTION@ "$@"
else
  compdef @FUNCTION@ @PROGRAM@
fi)sh";

constexpr const char* kFishScript =
    R"sh(# Completion for @PROGRAM@, which answers from its own commands and options.
function @FUNCTION@
    set -l words (commandline -opc)
    set -l program (string replace -r '^~/' $HOME/ -- $words[1])
    command -q $program; or return
    set -l begun (commandline -ct)
    set -l option (string match -r -- '^--[^=]*=' "$begun")
    set -l value (string replace -r -- '^--[^=]*=' '' "$begun")
    set -l answer (printf '%s\0' $words[2..] "$begun" | $program completion fish --suggest 2>/dev/null)
    switch "$answer[1]"
        case files
            # A command with no completion of its own gets paths.
            printf '%s\n' "$option"(complete -C "@FUNCTION@_path $value")
        case folders
            printf '%s\n' "$option"(__fish_complete_directories "$value" '')
        case words
            printf '%s\n' "$option"$answer[2..]
    end
end
complete -c @PROGRAM@ -f -a '(@FUNCTION@)')sh";

}  // namespace

std::optional<std::string> ShellScript(std::string_view shell,
                                       const std::string& program) {
  const char* script = shell == "bash"   ? kBashScript
                       : shell == "zsh"  ? kZshScript
                       : shell == "fish" ? kFishScript
                                         : nullptr;
  if (script == nullptr) return std::nullopt;
  const std::string function =
      "_complete_" + absl::StrReplaceAll(program, {{"-", "_"}});
  return absl::StrReplaceAll(
      script, {{"@PROGRAM@", program}, {"@FUNCTION@", function}});
}

}  // namespace retake::completion
