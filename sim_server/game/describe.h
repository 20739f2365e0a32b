#ifndef SIM_SERVER_GAME_DESCRIBE_H_
#define SIM_SERVER_GAME_DESCRIBE_H_

#include <string>

#include "retake/v1/input.pb.h"

// Short phrases for histories and for the reasons of invalid ranges.
namespace retake {

std::string Describe(const v1::WorldEdit& edit);
std::string Describe(const v1::Edit& edit);
std::string Describe(const v1::Input& input);

}  // namespace retake

#endif  // SIM_SERVER_GAME_DESCRIBE_H_
