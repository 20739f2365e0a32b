#include "sim_server/store/state_codec.h"

#include <zstd.h>

#include <algorithm>
#include <bit>
#include <memory>

namespace retake {
namespace {

// Level 3 takes nearly twice the time, for 2% fewer bytes.
constexpr int kStateCompressionLevel = 2;
// The level's own table is too small to hold all of a keyframe.
constexpr int kDeltaHashBits = 17;
// Beyond this, the level's own tables forget the start of the keyframe.
constexpr size_t kLongMatchBytes = size_t{1} << 20;

// Lets a match reach from any byte of the state to any byte of the keyframe.
void ReferTo(std::string_view keyframe, size_t state_size, ZSTD_CCtx* context) {
  const ZSTD_bounds bounds = ZSTD_cParam_getBounds(ZSTD_c_windowLog);
  const int reach = std::bit_width(keyframe.size() + state_size);
  ZSTD_CCtx_setParameter(
      context, ZSTD_c_windowLog,
      std::clamp(reach, bounds.lowerBound, bounds.upperBound));
  ZSTD_CCtx_setParameter(context, ZSTD_c_hashLog, kDeltaHashBits);
  if (keyframe.size() > kLongMatchBytes) {
    ZSTD_CCtx_setParameter(context, ZSTD_c_enableLongDistanceMatching, 1);
  }
  ZSTD_CCtx_refPrefix(context, keyframe.data(), keyframe.size());
}

}  // namespace

std::optional<std::string> CompressState(std::string_view state,
                                         std::string_view keyframe) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)>
      context(ZSTD_createCCtx(), &ZSTD_freeCCtx);
  if (context == nullptr) return std::nullopt;
  ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_and_parameters);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel,
                         kStateCompressionLevel);
  if (!keyframe.empty()) ReferTo(keyframe, state.size(), context.get());

  std::string frame(ZSTD_compressBound(state.size()), '\0');
  const size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(),
                                     state.data(), state.size());
  if (ZSTD_isError(size)) return std::nullopt;
  frame.resize(size);
  return frame;
}

std::optional<std::string> DecompressState(std::string_view frame, size_t size,
                                           std::string_view keyframe) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)>
      context(ZSTD_createDCtx(), &ZSTD_freeDCtx);
  if (context == nullptr ||
      ZSTD_getFrameContentSize(frame.data(), frame.size()) != size) {
    return std::nullopt;
  }
  ZSTD_DCtx_reset(context.get(), ZSTD_reset_session_and_parameters);
  ZSTD_DCtx_refPrefix(context.get(), keyframe.data(), keyframe.size());

  std::string state(size, '\0');
  if (ZSTD_decompressDCtx(context.get(), state.data(), size, frame.data(),
                          frame.size()) != size) {
    return std::nullopt;
  }
  return state;
}

}  // namespace retake
