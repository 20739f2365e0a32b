#include "sim_server/game/query/field_names.h"

#include <set>
#include <span>

#include "common/status.h"
#include "common/text.h"

namespace retake::query {
namespace {

// What follows `parent` in the names of `fields`, up to the next dot.
std::set<std::string> ChildrenOf(std::string_view parent,
                                 std::span<const v1::Field> fields) {
  std::set<std::string> children;
  for (const v1::Field& field : fields) {
    if (field.name().size() <= parent.size()) continue;
    const std::string rest = field.name().substr(parent.size());
    children.insert(rest.substr(0, rest.find('.')));
  }
  return children;
}

}  // namespace

absl::Status UnknownField(std::string_view name, std::string_view when,
                          const FieldSource& known) {
  // The slip is in the part after the longest start of the name that exists.
  std::set<std::string> children;
  size_t sound = name.size();
  std::string_view slip;
  while (children.empty() && sound != 0) {
    const size_t dot = name.substr(0, sound).rfind('.');
    const size_t start = dot == std::string_view::npos ? 0 : dot + 1;
    slip = name.substr(start, sound - start);
    sound = start == 0 ? 0 : dot;
    ASSIGN_OR_RETURN(const auto fields, known(name.substr(0, sound)));
    children = ChildrenOf(name.substr(0, start), fields);
  }
  return NotFound(
      "no {} {} has a value {}{}", sound == 0 ? "entity or field" : "field",
      Quoted(name), when,
      Suggestion(slip, std::vector(children.begin(), children.end())));
}

absl::Status NotOneField(std::string_view name, const v1::Field& example) {
  return BadInput("{} is a group of fields; name one, such as {}", Quoted(name),
                  Quoted(example.name()));
}

}  // namespace retake::query
