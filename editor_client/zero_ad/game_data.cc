#include "editor_client/zero_ad/game_data.h"

#include <zip.h>

#include <algorithm>
#include <array>
#include <utility>

#include "common/files.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::zero_ad {
namespace {

namespace fs = std::filesystem;

// A mod that is of any use to an import has one of these.
constexpr std::array<std::string_view, 2> kTopFolders = {"maps/",
                                                         "simulation/"};

absl::Status NotGameData(const fs::path& path) {
  return BadInput(
      "{}: has no maps or simulation folder; give 0 A.D.'s public.zip, or a "
      "folder with its contents",
      Printable(path.string()));
}

class FolderData : public GameData {
 public:
  explicit FolderData(fs::path root) : root_(std::move(root)) {}

  bool Has(const std::string& path) const override {
    const fs::path inner(path);
    std::error_code error;
    return inner.is_relative() && std::ranges::count(inner, "..") == 0 &&
           fs::is_regular_file(root_ / inner, error);
  }

  absl::StatusOr<NamedFile> Read(const std::string& path) const override {
    if (!Has(path)) {
      return NotFound("{}: has no {}", Printable(root_.string()), Quoted(path));
    }
    return ReadNamedFile(root_ / path);
  }

  std::vector<std::string> List(std::string_view folder) const override {
    std::vector<std::string> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(root_ / folder, error), end;
         entry != end; entry.increment(error)) {
      std::string path = entry->path().lexically_relative(root_).string();
      if (Has(path)) paths.push_back(std::move(path));
    }
    std::ranges::sort(paths);
    return paths;
  }

 private:
  fs::path root_;
};

using ZipArchive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

std::vector<std::string> EntriesBelow(zip_t* archive, std::string_view folder) {
  std::vector<std::string> paths;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); ++i) {
    const char* name = zip_get_name(archive, i, ZIP_FL_ENC_RAW);
    if (name != nullptr && std::string_view(name).starts_with(folder)) {
      paths.emplace_back(name);
    }
  }
  std::ranges::sort(paths);
  return paths;
}

class ZipData : public GameData {
 public:
  ZipData(fs::path path, ZipArchive archive)
      : path_(std::move(path)), archive_(std::move(archive)) {}

  bool Has(const std::string& path) const override {
    return zip_name_locate(archive_.get(), path.c_str(), 0) >= 0;
  }

  absl::StatusOr<NamedFile> Read(const std::string& path) const override {
    std::string name = Printable(fmt::format("{}/{}", path_.string(), path));
    absl::StatusOr<std::string> bytes = Unpack(path);
    RETURN_IF_ERROR(At(name, bytes.status()));
    return NamedFile{std::move(name), *std::move(bytes)};
  }

  std::vector<std::string> List(std::string_view folder) const override {
    return EntriesBelow(archive_.get(), folder);
  }

 private:
  absl::StatusOr<std::string> Unpack(const std::string& path) const {
    zip_stat_t entry;
    if (zip_stat(archive_.get(), path.c_str(), 0, &entry) != 0) {
      return NotFound("no such file in the archive");
    }
    if (entry.size > kMaxFileBytes) {
      return BadInput("unpacks to more than the limit of {} MiB",
                      kMaxFileBytes >> 20);
    }
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(archive_.get(), entry.index, 0), zip_fclose);
    if (file == nullptr) {
      return BadInput("cannot be unpacked: {}", zip_strerror(archive_.get()));
    }
    // The stated size may be false, and only the last read checks the CRC.
    std::string bytes;
    std::array<char, 1 << 16> chunk;
    while (bytes.size() <= entry.size) {
      const zip_int64_t count =
          zip_fread(file.get(), chunk.data(), chunk.size());
      if (count < 0) {
        return BadInput("is damaged: {}", zip_file_strerror(file.get()));
      }
      if (count == 0) break;
      bytes.append(chunk.data(), count);
    }
    if (bytes.size() != entry.size) {
      return BadInput("is damaged: it does not unpack to its stated {} bytes",
                      entry.size);
    }
    return bytes;
  }

  fs::path path_;
  ZipArchive archive_;
};

bool HasTopFolder(zip_t* archive) {
  return std::ranges::any_of(kTopFolders, [&](std::string_view folder) {
    return !EntriesBelow(archive, folder).empty();
  });
}

absl::StatusOr<std::unique_ptr<GameData>> OpenZip(const fs::path& path) {
  int code = 0;
  ZipArchive archive(zip_open(path.c_str(), ZIP_RDONLY, &code), zip_discard);
  if (archive == nullptr) {
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string reason = zip_error_strerror(&error);
    zip_error_fini(&error);
    return BadInput("{}: cannot be read as a zip archive: {}",
                    Printable(path.string()), reason);
  }
  if (!HasTopFolder(archive.get())) return NotGameData(path);
  return std::make_unique<ZipData>(path, std::move(archive));
}

}  // namespace

absl::StatusOr<std::unique_ptr<GameData>> GameData::Open(const fs::path& path) {
  std::error_code error;
  if (fs::is_regular_file(path, error)) return OpenZip(path);
  if (!fs::is_directory(path, error)) {
    return NotFound("{}: there is no such zip archive or folder of game data",
                    Printable(path.string()));
  }
  for (const std::string_view folder : kTopFolders) {
    if (fs::is_directory(path / folder, error)) {
      return std::make_unique<FolderData>(path);
    }
  }
  const fs::path archive = path / "public.zip";
  if (fs::is_regular_file(archive, error)) return OpenZip(archive);
  return NotGameData(path);
}

absl::StatusOr<NamedFile> ReadNamedFile(const fs::path& path) {
  ASSIGN_OR_RETURN(std::string bytes, ReadFile(path));
  return NamedFile{Printable(path.string()), std::move(bytes)};
}

}  // namespace retake::zero_ad
