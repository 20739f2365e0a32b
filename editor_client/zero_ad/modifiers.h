#ifndef EDITOR_CLIENT_ZERO_AD_MODIFIERS_H_
#define EDITOR_CLIENT_ZERO_AD_MODIFIERS_H_

#include <map>
#include <set>
#include <string>
#include <vector>

#include "editor_client/zero_ad/template_resolver.h"
#include "retake/v1/rules.pb.h"

namespace retake::zero_ad {

// One effect of a 0 A.D. technology.
struct Modification {
  // The value that it changes, such as "Health/Max".
  std::string path;
  // It applies to a template that meets all the terms of any of these. A term
  // is a class, or "!" and a class.
  std::vector<std::vector<std::string>> affects;
  double multiply = 1;
  double add = 0;
  // Whether it sets the value outright, which no modifier can.
  bool replaces = false;
};

// Turns modifications into modifiers for one civilisation's templates.
class ModifierMapper {
 public:
  void AddTemplate(const std::string& name, const TemplateNode& resolved,
                   const v1::Template& converted);

  // Whether a template has a value that `modification` could change.
  bool CanMap(const Modification& modification) const;

  std::vector<v1::Modifier> Map(
      const std::vector<Modification>& modifications) const;

  // The values in 0 A.D. that make up one of Retake's.
  struct StatSource {
    v1::Stat stat;
    // They are added up, and the sum is multiplied by `scale`.
    std::map<std::string, double> parts;
    double scale = 1;
    // The path of a value, `scale`, that multiplies the sum in 0 A.D. too.
    std::string scale_path;
  };

 private:
  struct Subject {
    std::set<std::string> classes;
    std::vector<StatSource> sources;
  };

  // Sets `affects` to pick just `names`, by class where that is exact.
  void SetAffects(const std::set<std::string>& names,
                  const std::set<std::string>& classes,
                  v1::Modifier& modifier) const;

  std::map<std::string, Subject> subjects_;
  std::set<std::string> paths_;
};

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_MODIFIERS_H_
