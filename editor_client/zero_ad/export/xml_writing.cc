#include "editor_client/zero_ad/export/xml_writing.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

#include "editor_client/zero_ad/angles.h"

namespace retake::zero_ad {
namespace {

// pugixml's own indentation puts a space before "/>", and Atlas does not.
void IndentChildren(pugi::xml_node parent, const std::string& line_start) {
  const auto is_text = [](pugi::xml_node node) {
    return node.type() != pugi::node_element;
  };
  if (parent.first_child().empty() || !parent.find_child(is_text).empty()) {
    return;
  }
  const std::string deeper = line_start + '\t';
  for (pugi::xml_node child = parent.first_child(); !child.empty();
       child = child.next_sibling()) {
    parent.insert_child_before(pugi::node_pcdata, child)
        .set_value(deeper.c_str());
    IndentChildren(child, deeper);
  }
  parent.append_child(pugi::node_pcdata).set_value(line_start.c_str());
}

}  // namespace

pugi::xml_node ChildOrNew(pugi::xml_node parent, const char* name) {
  const pugi::xml_node child = parent.child(name);
  return child.empty() ? parent.append_child(name) : child;
}

std::string Decimal(double value) {
  // Room for the longest double.
  std::array<char, 400> text = {};
  return {text.begin(), std::to_chars(text.begin(), text.end(), value,
                                      std::chars_format::fixed)
                            .ptr};
}

void SetAttribute(pugi::xml_node node, const char* name,
                  const std::string& value) {
  pugi::xml_attribute attribute = node.attribute(name);
  if (attribute.empty()) attribute = node.append_attribute(name);
  attribute.set_value(value.c_str());
}

void RaisePoint(pugi::xml_node point, int metres) {
  if (metres == 0) return;
  const double y = point.attribute("y").as_double() + metres;
  SetAttribute(point, "y", Decimal(RoundTo(y, 1e5)));
}

std::string PrintMap(pugi::xml_node root) {
  IndentChildren(root, "\n");
  std::ostringstream stream;
  stream << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\n";
  root.print(stream, "", pugi::format_raw, pugi::encoding_utf8);
  stream << '\n';
  return std::move(stream).str();
}

}  // namespace retake::zero_ad
