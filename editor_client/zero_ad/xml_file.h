#ifndef EDITOR_CLIENT_ZERO_AD_XML_FILE_H_
#define EDITOR_CLIENT_ZERO_AD_XML_FILE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/game_data.h"

namespace retake::zero_ad {

// A parsed XML file, whose errors start with "FILE: line N: ".
class XmlFile {
 public:
  // Refuses a file that is malformed, nested too deep, or whose root element
  // is not `root_name`.
  static absl::StatusOr<std::unique_ptr<XmlFile>> Parse(
      const NamedFile& file, std::string_view root_name);

  pugi::xml_node root() const { return document_.document_element(); }
  const std::string& name() const { return name_; }

  size_t LineOf(pugi::xml_node node) const;
  absl::Status Error(pugi::xml_node node, std::string_view message) const;

  absl::StatusOr<pugi::xml_node> Child(pugi::xml_node parent,
                                       const char* name) const;

  // These read an attribute of `node`, or its text if `attribute` is null.
  absl::StatusOr<double> Number(pugi::xml_node node,
                                const char* attribute) const;
  absl::StatusOr<int64_t> Integer(pugi::xml_node node, const char* attribute,
                                  int64_t min, int64_t max) const;

  // `node` and all that is in it, without indentation.
  absl::StatusOr<std::string> Serialize(pugi::xml_node node) const;

 private:
  absl::Status BadValue(pugi::xml_node node, const char* attribute,
                        std::string_view expected) const;

  std::string name_;
  std::string text_;
  pugi::xml_document document_;
};

// The text directly inside `node`, without the space around it.
std::string TextOf(pugi::xml_node node);

// The value of `text`, if it is a finite number.
std::optional<double> ParseNumber(const std::string& text);

// The number of the line of `text` that holds the byte at `offset`.
size_t LineAt(std::string_view text, size_t offset);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_XML_FILE_H_
