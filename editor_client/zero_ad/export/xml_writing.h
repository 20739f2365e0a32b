#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_XML_WRITING_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_XML_WRITING_H_

#include <pugixml.hpp>
#include <string>

namespace retake::zero_ad {

// The child of that name, which is added if there is none.
pugi::xml_node ChildOrNew(pugi::xml_node parent, const char* name);

// The shortest text that gives `value` back. It has no exponent, which 0 A.D.'s
// schema forbids.
std::string Decimal(double value);

void SetAttribute(pugi::xml_node node, const char* name,
                  const std::string& value);

// Adds `metres` to the `y` of `point`, if there is such a node.
void RaisePoint(pugi::xml_node point, int metres);

// The whole file, laid out as Atlas does it. It leaves that layout in `root`.
std::string PrintMap(pugi::xml_node root);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_XML_WRITING_H_
