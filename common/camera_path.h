#ifndef COMMON_CAMERA_PATH_H_
#define COMMON_CAMERA_PATH_H_

#include "retake/v1/mission.pb.h"

namespace retake {

// In seconds: the time of the last key.
double LengthOf(const v1::Cinematic& cinematic);

// The camera `seconds` into a flight, which must have a key. It passes through
// each key at that key's time, with no jump in speed. No coordinate overshoots
// the keys on either side, so two equal keys hold the camera still.
v1::Camera CameraAt(const v1::Cinematic& cinematic, double seconds);

}  // namespace retake

#endif  // COMMON_CAMERA_PATH_H_
