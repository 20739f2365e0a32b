#include "editor_client/zero_ad/template_resolver.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::zero_ad {
namespace {

// Shipped templates are under 10 KiB. Each may be applied thousands of times.
constexpr size_t kMaxTemplateBytes = size_t{256} << 10;

// Attributes that steer the merge, and are not values.
constexpr std::array<std::string_view, 6> kDirectives = {
    "datatype", "filtered", "merge", "op", "parent", "replace"};

// Appends new words, and removes those that start with "-".
std::string MergeTokens(const std::string& inherited, const std::string& own) {
  std::vector<std::string> words = WordsOf(inherited);
  for (const std::string& word : WordsOf(own)) {
    if (word.starts_with('-')) {
      std::erase(words, word.substr(1));
    } else if (std::ranges::find(words, word) == words.end()) {
      words.push_back(word);
    }
  }
  return absl::StrJoin(words, " ");
}

// The engine computes in fixed point, with 16 bits after the point.
absl::StatusOr<std::string> ApplyOperation(const XmlFile& file,
                                           pugi::xml_node element,
                                           const std::string& inherited) {
  constexpr double kOne = 65536;
  const std::optional<double> base =
      inherited.empty() ? 0.0 : ParseNumber(inherited);
  if (!base) {
    return file.Error(element,
                      fmt::format("<{}> inherits {}, which is not a number",
                                  element.name(), Quoted(inherited)));
  }
  ASSIGN_OR_RETURN(const double operand, file.Number(element, nullptr));
  const double left = std::round(*base * kOne);
  const double right = std::round(operand * kOne);
  const std::string_view operation = element.attribute("op").value();
  if (operation == "add") return fmt::to_string((left + right) / kOne);
  const double product = std::floor(left * right / kOne) / kOne;
  if (operation == "mul") return fmt::to_string(product);
  if (operation == "mul_round") return fmt::to_string(std::round(product));
  return file.Error(element,
                    fmt::format("op must be add, mul or mul_round, not {}",
                                Quoted(operation)));
}

bool HasAttribute(pugi::xml_node element, const char* name) {
  return !element.attribute(name).empty();
}

absl::Status MergeText(const XmlFile& file, pugi::xml_node element,
                       TemplateNode& node) {
  std::string own = TextOf(element);
  if (HasAttribute(element, "op")) {
    ASSIGN_OR_RETURN(node.text, ApplyOperation(file, element, node.text));
  } else if (element.attribute("datatype").value() ==
             std::string_view("tokens")) {
    node.text = MergeTokens(node.text, own);
  } else if (!own.empty() || node.file == nullptr) {
    node.text = std::move(own);
  } else {
    return absl::OkStatus();
  }
  node.file = &file;
  node.source = element;
  return absl::OkStatus();
}

absl::Status MergeElement(const XmlFile& file, pugi::xml_node element,
                          TemplateNode& node) {
  if (HasAttribute(element, "replace")) node = {};
  RETURN_IF_ERROR(MergeText(file, element, node));
  std::set<std::string> listed;
  for (const pugi::xml_node child : element.children()) {
    if (child.type() != pugi::node_element) continue;
    const std::string name = child.name();
    listed.insert(name);
    if (HasAttribute(child, "disable")) {
      node.children.erase(name);
    } else if (!HasAttribute(child, "merge") || node.children.contains(name)) {
      RETURN_IF_ERROR(MergeElement(file, child, node.children[name]));
    }
  }
  if (HasAttribute(element, "filtered")) {
    std::erase_if(node.children, [&](const auto& child) {
      return !listed.contains(child.first);
    });
  }
  for (const pugi::xml_attribute attribute : element.attributes()) {
    if (std::ranges::count(kDirectives, attribute.name()) > 0) continue;
    node.children[fmt::format("@{}", attribute.name())] = {
        attribute.value(), {}, &file, element};
  }
  return absl::OkStatus();
}

}  // namespace

const TemplateNode* TemplateNode::Find(std::string_view path) const {
  const size_t slash = path.find('/');
  const auto child = children.find(path.substr(0, slash));
  if (child == children.end()) return nullptr;
  return slash == path.npos ? &child->second
                            : child->second.Find(path.substr(slash + 1));
}

std::string TemplateNode::Text(std::string_view path) const {
  const TemplateNode* node = Find(path);
  return node != nullptr ? node->text : "";
}

absl::StatusOr<double> TemplateNode::Number(std::string_view path,
                                            double fallback) const {
  const TemplateNode* node = Find(path);
  if (node == nullptr) return fallback;
  if (const std::optional<double> value = ParseNumber(node->text)) {
    return *value;
  }
  return node->file->Error(
      node->source,
      fmt::format("{} must be a number, not {}", path, Quoted(node->text)));
}

absl::StatusOr<std::optional<TemplateNode>> TemplateResolver::Resolve(
    const std::string& name) {
  Chain chain;
  ASSIGN_OR_RETURN(const bool found, Collect(name, chain));
  if (!found) return std::optional<TemplateNode>();
  TemplateNode merged;
  for (const XmlFile* layer : chain.layers) {
    RETURN_IF_ERROR(MergeElement(*layer, layer->root(), merged));
  }
  return std::optional(std::move(merged));
}

absl::StatusOr<const XmlFile*> TemplateResolver::Load(const std::string& name) {
  if (const auto known = files_.find(name); known != files_.end()) {
    return known->second.get();
  }
  std::unique_ptr<XmlFile> xml;
  for (const char* folder : {"special/filter/", "mixins/", ""}) {
    const std::string path =
        fmt::format("simulation/templates/{}{}.xml", folder, name);
    if (!game_data_.Has(path)) continue;
    ASSIGN_OR_RETURN(const NamedFile file, game_data_.Read(path));
    if (file.bytes.size() > kMaxTemplateBytes) {
      return BadInput("{}: is over the limit of {} KiB for a template",
                      file.name, kMaxTemplateBytes >> 10);
    }
    ASSIGN_OR_RETURN(xml, XmlFile::Parse(file, "Entity"));
    break;
  }
  return (files_[name] = std::move(xml)).get();
}

absl::StatusOr<bool> TemplateResolver::Collect(const std::string& name,
                                               Chain& chain) {
  std::vector<std::string> parts = absl::StrSplit(name, '|');
  std::ranges::reverse(parts);
  for (const std::string& part : parts) {
    ASSIGN_OR_RETURN(const XmlFile* file, Load(part));
    if (file == nullptr) return false;
    RETURN_IF_ERROR(CollectFile(*file, chain));
  }
  return true;
}

absl::Status TemplateResolver::CollectFile(const XmlFile& file, Chain& chain) {
  const pugi::xml_node root = file.root();
  const std::string parent = root.attribute("parent").value();
  if (std::ranges::count(chain.open, &file) > 0) {
    return file.Error(
        root, fmt::format("inherits from itself, through {}", Quoted(parent)));
  }
  if (chain.open.size() + chain.layers.size() >= kMaxNesting) {
    return file.Error(
        root, fmt::format("a template inherits from more than the limit of {} "
                          "files, among them this one",
                          kMaxNesting));
  }
  if (!parent.empty()) {
    chain.open.push_back(&file);
    ASSIGN_OR_RETURN(const bool found, Collect(parent, chain));
    chain.open.pop_back();
    if (!found) {
      return file.Error(
          root,
          fmt::format("the parent {} is not in the game data", Quoted(parent)));
    }
  }
  chain.layers.push_back(&file);
  return absl::OkStatus();
}

std::vector<std::string> WordsOf(const std::string& text) {
  return absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
}

}  // namespace retake::zero_ad
