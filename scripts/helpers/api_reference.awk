# Turns .proto files into the tables of docs/api.md. The files named in `listed` get their
# messages described. The others are only linked to.

function cell(text) {
  gsub(/\|/, "\\|", text)
  gsub(/</, "\\&lt;", text)
  return text
}

# A link to a type, as it is written inside the message `scope`.
function link(type, scope,    full, anchor) {
  while (!((full = (scope == "" ? type : scope "." type)) in file_of)) {
    if (scope == "") return "`" type "`"
    if (!sub(/\.[^.]*$/, "", scope)) scope = ""
  }
  if (!index(" " listed " ", " " file_of[full] " ")) {
    return "[" type "](../proto/retake/v1/" file_of[full] ")"
  }
  anchor = tolower(full)
  gsub(/\./, "", anchor)
  return "[" type "](#" anchor ")"
}

function streamed(text) {
  return (sub(/^stream /, "", text) ? "stream of " : "") link(text, "")
}

FNR == 1 { file = FILENAME; sub(/.*\//, "", file) }
/^[ \t]*\/\// { sub(/^[ \t]*\/\/ ?/, ""); comment = comment (comment == "" ? "" : " ") $0; next }
# A declaration may go on over several lines.
/[^ \t]/ && !/[;{}][ \t]*$/ { begun = begun $0; next }
{ $0 = begun $0; begun = ""; current = scopes[depth] }

$1 == "message" || $1 == "enum" {
  current = (current == "" ? "" : current ".") $2
  types[++type_count] = current
  kind[current] = $1
  file_of[current] = file
  about[current] = comment
}
$1 == "rpc" {
  split($0, part, /[()]/)
  calls[++call_count] = $2
  sub(/\(.*/, "", calls[call_count])
  request[call_count] = part[2]
  reply[call_count] = part[4]
  role[call_count] = "admin"
  purpose[call_count] = comment
}
/option \(needs\)/ { role[call_count] = tolower(substr($4, 6, length($4) - 6)) }
current != "" && /=[ \t]*[0-9]+/ {
  sub(/[ \t]*=.*/, "")
  row = current SUBSEP (++field_count[current])
  name[row] = $NF
  $NF = ""
  label[row] = ($1 == "repeated" ? "list of " : $1 == "optional" ? "optional " : "")
  sub(/^(repeated|optional) /, "")
  sub(/ $/, "")
  type_of[row] = $0
  meaning[row] = (choice[depth] == "" ? "" : "One of `" choice[depth] "`. ") comment
}
/\{[ \t]*$/ { scopes[++depth] = current; choice[depth] = ($1 == "oneof" ? $2 : "") }
/^[ \t]*\}/ { --depth }
{ comment = "" }

END {
  print "\n## Calls\n\n| Call | Least role | Request | Reply | What it does |\n|---|---|---|---|---|"
  for (i = 1; i <= call_count; ++i) {
    printf "| `%s` | %s | %s | %s | %s |\n", calls[i], role[i], streamed(request[i]),
      streamed(reply[i]), cell(purpose[i])
  }
  for (i = 1; i <= type_count; ++i) {
    type = types[i]
    if (!index(" " listed " ", " " file_of[type] " ")) continue
    if (file_of[type] != heading) print "\n## Messages of " (heading = file_of[type])
    print "\n### " type (about[type] == "" ? "" : "\n\n" about[type])
    if (field_count[type] == 0) continue
    print kind[type] == "enum" ? "\n| Value | Meaning |\n|---|---|" \
                               : "\n| Field | Type | Meaning |\n|---|---|---|"
    for (j = 1; j <= field_count[type]; ++j) {
      row = type SUBSEP j
      printf "| `%s` | %s%s |\n", name[row],
        kind[type] == "enum" ? "" : label[row] link(type_of[row], type) " | ", cell(meaning[row])
    }
  }
}
