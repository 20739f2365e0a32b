#ifndef EDITOR_CLIENT_ZERO_AD_TEMPLATE_RESOLVER_H_
#define EDITOR_CLIENT_ZERO_AD_TEMPLATE_RESOLVER_H_

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/game_data.h"
#include "editor_client/zero_ad/xml_file.h"

namespace retake::zero_ad {

// Splits a list of tokens.
std::vector<std::string> WordsOf(const std::string& text);

// An element of an entity template, after inheritance. An attribute is a child
// whose name starts with "@".
struct TemplateNode {
  // The descendant at a path such as "Obstruction/Static/@width", or null.
  const TemplateNode* Find(std::string_view path) const;
  bool Has(std::string_view path) const { return Find(path) != nullptr; }
  // Empty if there is no such descendant.
  std::string Text(std::string_view path) const;
  // `fallback` if there is no such descendant. An error names the file and
  // line that the value came from.
  absl::StatusOr<double> Number(std::string_view path,
                                double fallback = 0) const;

  std::string text;
  std::map<std::string, TemplateNode, std::less<>> children;
  // Where `text` was last set.
  const XmlFile* file = nullptr;
  pugi::xml_node source;
};

// Merges 0 A.D.'s entity templates as its engine does. It must outlive the
// nodes that it returns.
class TemplateResolver {
 public:
  explicit TemplateResolver(const GameData& game_data)
      : game_data_(game_data) {}

  // `name` may be a chain, "a|b|c". Gives nothing if the game data lacks a part
  // of it. A missing parent is an error.
  absl::StatusOr<std::optional<TemplateNode>> Resolve(const std::string& name);

 private:
  struct Chain {
    // The files to apply, in order.
    std::vector<const XmlFile*> layers;
    // The files whose parents are being collected.
    std::vector<const XmlFile*> open;
  };

  // Null if there is no such template.
  absl::StatusOr<const XmlFile*> Load(const std::string& name);
  // False if a part of `name` is missing.
  absl::StatusOr<bool> Collect(const std::string& name, Chain& chain);
  absl::Status CollectFile(const XmlFile& file, Chain& chain);

  const GameData& game_data_;
  std::map<std::string, std::unique_ptr<XmlFile>> files_;
};

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_TEMPLATE_RESOLVER_H_
