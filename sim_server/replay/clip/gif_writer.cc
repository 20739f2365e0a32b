#include "sim_server/replay/clip/gif_writer.h"

#include <gif_lib.h>

#include <array>
#include <numeric>
#include <string_view>

#include "common/status.h"
#include "sim_server/replay/clip/pixels.h"

namespace retake {
namespace {

// A frame's palette: its key's colours, its own, and "as before".
constexpr int kGifColours = 256;
constexpr int kGifKeyColours = 191;
constexpr int kGifFreshColours = 64;
constexpr uint8_t kGifUnchanged = kGifKeyColours + kGifFreshColours;

int AppendGifBytes(GifFileType* file, const GifByteType* bytes, int count) {
  static_cast<std::string*>(file->UserData)
      ->append(reinterpret_cast<const char*>(bytes), count);
  return count;
}

}  // namespace

void GifWriter::Closer::operator()(GifFileType* file) const {
  EGifCloseFile(file, nullptr);
}

absl::Status GifWriter::Add(const Image& frame, int centiseconds) {
  if (file_ == nullptr) RETURN_IF_ERROR(Begin(frame));
  return Put(NeedsNewKey(key_, frame) ? Whole(frame) : Changes(frame),
             centiseconds);
}

absl::StatusOr<std::string> GifWriter::Finish() {
  if (file_ == nullptr) return Internal("a GIF needs a frame");
  file_.reset();
  return std::move(bytes_);
}

absl::Status GifWriter::Begin(const Image& first) {
  file_.reset(EGifOpen(&bytes_, AppendGifBytes, nullptr));
  if (file_ == nullptr) return Internal("cannot start a GIF");
  GifFileType* file = file_.get();
  EGifSetGifVersion(file, /*gif89=*/true);
  RETURN_IF_ERROR(Check(EGifPutScreenDesc(file, first.width, first.height,
                                          /*GifColorRes=*/8, 0, nullptr)));
  constexpr std::string_view kLoopExtension = "NETSCAPE2.0";
  constexpr std::array<uint8_t, 3> kForEver = {1, 0, 0};
  RETURN_IF_ERROR(
      Check(EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE)));
  RETURN_IF_ERROR(Check(EGifPutExtensionBlock(file, kLoopExtension.size(),
                                              kLoopExtension.data())));
  RETURN_IF_ERROR(
      Check(EGifPutExtensionBlock(file, kForEver.size(), kForEver.data())));
  return Check(EGifPutExtensionTrailer(file));
}

Paletted GifWriter::Whole(const Image& frame) {
  std::vector<size_t> all(PixelCount(frame));
  std::iota(all.begin(), all.end(), 0);
  key_colours_ = ReduceColours(frame, all, kGifKeyColours);
  key_ = frame;
  shown_ = frame;
  return key_colours_;
}

Paletted GifWriter::Changes(const Image& frame) {
  Paletted picture = {key_colours_.palette,
                      std::vector<uint8_t>(PixelCount(frame), kGifUnchanged)};
  std::vector<size_t> fresh;
  for (size_t pixel = 0; pixel < PixelCount(frame); ++pixel) {
    if (!PixelDiffers(shown_, frame, pixel)) continue;
    std::copy_n(&frame.rgb[3 * pixel], 3, &shown_.rgb[3 * pixel]);
    if (PixelDiffers(key_, frame, pixel)) {
      fresh.push_back(pixel);
    } else {
      picture.indices[pixel] = key_colours_.indices[pixel];
    }
  }
  const Paletted own = ReduceColours(frame, fresh, kGifFreshColours);
  picture.palette.insert(picture.palette.end(), own.palette.begin(),
                         own.palette.end());
  for (size_t i = 0; i < fresh.size(); ++i) {
    picture.indices[fresh[i]] = kGifKeyColours + own.indices[i];
  }
  return picture;
}

absl::Status GifWriter::Put(Paletted picture, int centiseconds) {
  GifFileType* file = file_.get();
  const GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                        .UserInputFlag = false,
                                        .DelayTime = centiseconds,
                                        .TransparentColor = kGifUnchanged};
  std::array<GifByteType, 4> packed = {};
  EGifGCBToExtension(&control, packed.data());
  RETURN_IF_ERROR(Check(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE,
                                         packed.size(), packed.data())));

  std::array<GifColorType, kGifColours> colours = {};
  for (size_t i = 0; i < picture.palette.size() / 3; ++i) {
    colours[i] = {picture.palette[3 * i], picture.palette[3 * i + 1],
                  picture.palette[3 * i + 2]};
  }
  const ColorMapObject palette = {.ColorCount = kGifColours,
                                  .BitsPerPixel = 8,
                                  .SortFlag = false,
                                  .Colors = colours.data()};
  RETURN_IF_ERROR(
      Check(EGifPutImageDesc(file, 0, 0, file->SWidth, file->SHeight,
                             /*GifInterlace=*/false, &palette)));
  return Check(EGifPutLine(file, picture.indices.data(),
                           static_cast<int>(picture.indices.size())));
}

absl::Status GifWriter::Check(int result) const {
  if (result == GIF_OK) return absl::OkStatus();
  return Internal("cannot write a GIF: giflib's error {}", file_->Error);
}

}  // namespace retake
