#include "editor_client/zero_ad/xml_file.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::zero_ad {
namespace {

// A parsed tag or attribute takes many times the memory of its text. An entity
// has under twenty of them.
constexpr ptrdiff_t kMaxMarkup = 32 * kMaxObjects;

struct DepthCheck : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    if (node.type() == pugi::node_element &&
        static_cast<size_t>(depth()) >= kMaxNesting) {
      too_deep = node;
    }
    return too_deep.empty();
  }

  pugi::xml_node too_deep;
};

std::string ValueOf(pugi::xml_node node, const char* attribute) {
  return attribute != nullptr ? node.attribute(attribute).value()
                              : TextOf(node);
}

}  // namespace

absl::StatusOr<std::unique_ptr<XmlFile>> XmlFile::Parse(
    const NamedFile& file, std::string_view root_name) {
  absl::StatusOr<std::string> decoded = DecodeText(file.bytes);
  RETURN_IF_ERROR(At(file.name, decoded.status()));
  auto xml = std::make_unique<XmlFile>();
  xml->name_ = file.name;
  xml->text_ = *std::move(decoded);
  const std::string& text = xml->text_;
  if (std::ranges::count(text, '<') + std::ranges::count(text, '=') >
      kMaxMarkup) {
    return BadInput("{}: has more than the limit of {} tags and attributes",
                    file.name, kMaxMarkup);
  }
  const pugi::xml_parse_result result = xml->document_.load_buffer(
      text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    return BadInput("{}: line {}: malformed or truncated XML: {}", file.name,
                    LineAt(text, result.offset), result.description());
  }
  const pugi::xml_node root = xml->root();
  if (root.name() != root_name) {
    return xml->Error(root, fmt::format("the root element is {}, not <{}>",
                                        Quoted(root.name()), root_name));
  }
  if (!root.next_sibling().empty()) {
    return xml->Error(root.next_sibling(),
                      "there is more after the root element");
  }
  if (DepthCheck check; !xml->document_.traverse(check)) {
    return xml->Error(
        check.too_deep,
        fmt::format("nested deeper than the limit of {}", kMaxNesting));
  }
  return xml;
}

size_t XmlFile::LineOf(pugi::xml_node node) const {
  return LineAt(text_, node.offset_debug());
}

absl::Status XmlFile::Error(pugi::xml_node node,
                            std::string_view message) const {
  return BadInput("{}: line {}: {}", name_, LineOf(node), Printable(message));
}

absl::StatusOr<pugi::xml_node> XmlFile::Child(pugi::xml_node parent,
                                              const char* name) const {
  const pugi::xml_node child = parent.child(name);
  if (child.empty()) {
    return Error(parent, fmt::format("<{}> has no <{}>", parent.name(), name));
  }
  return child;
}

absl::StatusOr<double> XmlFile::Number(pugi::xml_node node,
                                       const char* attribute) const {
  const std::optional<double> value = ParseNumber(ValueOf(node, attribute));
  if (!value) return BadValue(node, attribute, "a number");
  return *value;
}

absl::StatusOr<int64_t> XmlFile::Integer(pugi::xml_node node,
                                         const char* attribute, int64_t min,
                                         int64_t max) const {
  int64_t value = 0;
  if (!absl::SimpleAtoi(ValueOf(node, attribute), &value) || value < min ||
      value > max) {
    return BadValue(node, attribute,
                    fmt::format("a whole number from {} to {}", min, max));
  }
  return value;
}

absl::Status XmlFile::BadValue(pugi::xml_node node, const char* attribute,
                               std::string_view expected) const {
  std::string what = fmt::format("<{}>", node.name());
  if (attribute != nullptr) {
    if (node.attribute(attribute).empty()) {
      return Error(node, fmt::format("{} has no {}", what, attribute));
    }
    what = fmt::format("{} of {}", attribute, what);
  }
  return Error(node, fmt::format("{} must be {}, not {}", what, expected,
                                 Quoted(ValueOf(node, attribute))));
}

absl::StatusOr<std::string> XmlFile::Serialize(pugi::xml_node node) const {
  std::ostringstream stream;
  node.print(stream, "", pugi::format_raw, pugi::encoding_utf8);
  std::string text = std::move(stream).str();
  if (!IsUtf8(text)) {
    return Error(node, "refers to a character that does not exist");
  }
  return text;
}

std::string TextOf(pugi::xml_node node) {
  // Comments and CDATA sections split a text into several nodes.
  std::string text;
  for (const pugi::xml_node child : node.children()) text += child.value();
  absl::StripAsciiWhitespace(&text);
  return text;
}

std::optional<double> ParseNumber(const std::string& text) {
  double value = 0;
  if (!absl::SimpleAtod(text, &value) || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

size_t LineAt(std::string_view text, size_t offset) {
  return std::ranges::count(text.substr(0, offset), '\n') + 1;
}

}  // namespace retake::zero_ad
