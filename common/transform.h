#ifndef COMMON_TRANSFORM_H_
#define COMMON_TRANSFORM_H_

namespace retake {

// A place in metres and a facing in degrees. The functions below use only
// IEEE arithmetic, not the C library's sines, so every machine agrees on them.
struct Transform {
  double x = 0;
  double z = 0;
  double angle = 0;

  friend bool operator==(const Transform&, const Transform&) = default;
};

// Where `local` is on the map, to the millimetre, under a parent at `parent`.
Transform ToWorld(const Transform& parent, const Transform& local);
Transform ToLocal(const Transform& parent, const Transform& world);

}  // namespace retake

#endif  // COMMON_TRANSFORM_H_
