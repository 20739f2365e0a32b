#ifndef SIM_SERVER_REPLAY_CLIP_GIF_WRITER_H_
#define SIM_SERVER_REPLAY_CLIP_GIF_WRITER_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "sim_server/replay/clip/palette.h"

struct GifFileType;

namespace retake {

// Writes a GIF that loops. A frame holds only the pixels that have changed.
class GifWriter {
 public:
  GifWriter() = default;
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;

  // All frames are of one size.
  absl::Status Add(const Image& frame, int centiseconds);
  // Needs at least one frame.
  absl::StatusOr<std::string> Finish();

 private:
  struct Closer {
    void operator()(GifFileType* file) const;
  };

  absl::Status Begin(const Image& first);
  Paletted Whole(const Image& frame);
  Paletted Changes(const Image& frame);
  absl::Status Put(Paletted picture, int centiseconds);
  absl::Status Check(int result) const;

  std::string bytes_;
  std::unique_ptr<GifFileType, Closer> file_;
  // The last whole frame. Ground that comes back into sight gets the colours
  // that it had there, so that nothing leaves a trail.
  Image key_;
  Paletted key_colours_;
  // What a viewer sees by now, before its colours were reduced.
  Image shown_;
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_CLIP_GIF_WRITER_H_
