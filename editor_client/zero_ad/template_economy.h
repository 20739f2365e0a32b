#ifndef EDITOR_CLIENT_ZERO_AD_TEMPLATE_ECONOMY_H_
#define EDITOR_CLIENT_ZERO_AD_TEMPLATE_ECONOMY_H_

#include <set>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "editor_client/zero_ad/template_resolver.h"
#include "editor_client/zero_ad/warnings.h"
#include "retake/v1/rules.pb.h"

namespace retake::zero_ad {

// Brings a value of the template `name` within what a scenario allows, and
// warns if that changes it.
double WithinLimits(double value, double least, double most,
                    const std::string& name, Warnings& warnings);

// A template's classes and rank, as 0 A.D. spells them.
std::set<std::string> ClassesOf(const TemplateNode& resolved);

// The path of the rate that stands for all of a resource's, or "" if the
// template gathers none of it.
std::string GatherRatePath(const TemplateNode& resolved,
                           std::string_view resource);

// Sets those of a template's economic fields that name nothing else. `result`
// already has its kind.
absl::Status ConvertEconomy(const std::string& name,
                            const TemplateNode& resolved, v1::Template& result,
                            Warnings& warnings);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_TEMPLATE_ECONOMY_H_
