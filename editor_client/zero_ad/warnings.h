#ifndef EDITOR_CLIENT_ZERO_AD_WARNINGS_H_
#define EDITOR_CLIENT_ZERO_AD_WARNINGS_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace retake::zero_ad {

// Counts what an import or export changes or leaves out, by kind.
class Warnings {
 public:
  // Counts one more of `kind`. `example` says which one it is.
  void Add(std::string_view kind, std::string_view example);

  // The same for a kind of which every one must be named.
  void AddInFull(std::string_view kind, std::string_view name);

  // "KIND: COUNT (EXAMPLE, EXAMPLE, ...)", in the order of first occurrence.
  std::vector<std::string> Lines() const;

 private:
  struct Group {
    std::string kind;
    size_t count = 0;
    std::vector<std::string> examples;
    bool has_more_examples = false;
  };

  Group& Count(std::string_view kind);

  std::vector<Group> groups_;
};

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_WARNINGS_H_
