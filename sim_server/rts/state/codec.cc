#include "sim_server/rts/state/codec.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <span>
#include <type_traits>

#include "common/hash.h"
#include "common/limits.h"
#include "common/status.h"

namespace retake::rts {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kStateMagic = "RTS";
constexpr char kStateVersion = 1;

// The values that are in no column.
struct StateHeader {
  Tick tick;
  int32_t tiles;
  int32_t water_level;
  Lighting lighting;
};

StateHeader HeaderOf(const State& state) {
  return {state.tick, state.terrain.tiles, state.terrain.water_level,
          state.lighting};
}

template <typename T>
requires std::has_unique_object_representations_v<T> std::string_view BytesOf(
    const T* values, size_t count) {
  return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

template <typename T>
void WriteColumn(const std::vector<T>& values, auto&& write) {
  write(BytesOf(values.data(), values.size()));
}

void WriteColumn(const std::vector<std::string>& texts, auto&& write) {
  for (const std::string& text : texts) {
    const uint32_t size = text.size();
    write(BytesOf(&size, 1));
    write(text);
  }
}

// Calls `write` with each run of bytes that follows the version.
void WriteRuns(const State& state, auto&& write) {
  const auto write_column = [&](const auto& column) {
    WriteColumn(Values(column), write);
  };
  const StateHeader header = HeaderOf(state);
  write(BytesOf(&header, 1));
  write_column(state.terrain.heights);
  write_column(state.terrain.ground);
  State::Tables([&](auto, auto member) {
    const auto& table = state.*member;
    const Row rows = RowCount(table);
    write(BytesOf(&rows, 1));
    table.Columns(
        [&](auto, auto column, auto) { write_column(table.*column); });
  });
}

// Once it runs out of bytes, it stays failed and reads nothing.
class RunReader {
 public:
  explicit RunReader(std::string_view bytes) : rest_(bytes) {}

  bool failed() const { return failed_; }
  bool finished() const { return rest_.empty(); }

  template <typename T>
  void Read(std::vector<T>& values, size_t count) {
    failed_ = failed_ || count > rest_.size() / sizeof(T);
    if (failed_ || count == 0) return;
    values.resize(count);
    std::memcpy(values.data(), rest_.data(), count * sizeof(T));
    rest_.remove_prefix(count * sizeof(T));
  }

  template <typename T>
  T Read() {
    std::vector<T> one;
    Read(one, 1);
    return failed_ ? T{} : one.front();
  }

  void Read(std::vector<std::string>& texts, size_t count) {
    while (!failed_ && texts.size() < count) {
      const auto size = Read<uint32_t>();
      failed_ = failed_ || size > rest_.size();
      if (failed_) return;
      texts.emplace_back(rest_.substr(0, size));
      rest_.remove_prefix(size);
    }
  }

 private:
  std::string_view rest_;
  bool failed_ = false;
};

// Never stops within a block, so the compiler can test it in vectors.
template <typename T>
bool AllAllowed(const std::vector<T>& column, auto allowed) {
  constexpr size_t kBlock = 64;
  std::span<const T> rest = column;
  for (; rest.size() >= kBlock; rest = rest.subspan(kBlock)) {
    uint32_t refused = 0;
    for (size_t i = 0; i < kBlock; ++i) refused |= uint32_t{!allowed(rest[i])};
    if (refused != 0) return false;
  }
  return std::all_of(rest.begin(), rest.end(), allowed);
}

absl::Status CheckTerrain(const Terrain& terrain) {
  const bool sound =
      AllAllowed(terrain.heights.values(),
                 [](int32_t height) {
                   return height >= -kMaxHeightMm && height <= kMaxHeightMm;
                 }) &&
      AllAllowed(terrain.ground.values(),
                 [](uint8_t ground) { return ground <= v1::Ground_MAX; });
  return sound ? absl::OkStatus()
               : Damaged("the state's terrain is out of range");
}

template <typename Table>
bool HasFittingIds(const Table& table) {
  for (Row row = 0; row < RowCount(table); ++row) {
    if constexpr (std::is_base_of_v<SingleRow, Table>) {
      if (table.id[row] != SingleRow::kId) return false;
    } else if constexpr (NamedTable<Table>) {
      if (table.id[row] != IdOfName(table.name[row])) return false;
    }
  }
  return true;
}

template <typename Table>
absl::Status CheckTable(std::string_view name, const Table& table,
                        const Terrain& terrain) {
  const std::vector<uint64_t>& ids = Values(table.id);
  if ((!ids.empty() && ids.front() == 0) ||
      std::adjacent_find(ids.begin(), ids.end(), std::greater_equal()) !=
          ids.end()) {
    return Damaged("the state's {} are not in order of id", name);
  }
  if (!HasFittingIds(table)) {
    return Damaged("the state's {} table has an impossible id", name);
  }
  absl::Status status;
  Table::Columns([&](std::string_view field, auto column, auto quantity) {
    const auto allowed = [&](const auto& value) {
      if constexpr (std::is_same_v<decltype(quantity), AsPlace>) {
        return terrain.Contains(value);
      } else {
        return quantity.Allows(value);
      }
    };
    if (!AllAllowed(Values(table.*column), allowed)) {
      status.Update(
          Damaged("one of the state's {} has an impossible {}", name, field));
    }
  });
  return status;
}

}  // namespace

std::string SaveState(const State& state) {
  std::string bytes(kStateMagic);
  bytes += kStateVersion;
  size_t size = bytes.size();
  WriteRuns(state, [&](std::string_view run) { size += run.size(); });
  bytes.reserve(size);
  WriteRuns(state, [&](std::string_view run) { bytes += run; });
  return bytes;
}

absl::StatusOr<State> LoadState(std::string_view bytes) {
  if (!bytes.starts_with(kStateMagic)) {
    return Damaged("this is not a state of the built-in game");
  }
  RunReader reader(bytes.substr(kStateMagic.size()));
  if (const int version = reader.Read<uint8_t>(); version != kStateVersion) {
    return Damaged("the state has format {}, and this build reads format {}",
                   version, int{kStateVersion});
  }
  const auto header = reader.Read<StateHeader>();
  if (header.tiles < 1 || header.tiles > static_cast<int32_t>(kMaxTiles)) {
    return Damaged("the state's map is {} tiles wide", header.tiles);
  }
  State state;
  state.tick = header.tick;
  state.lighting = header.lighting;
  state.terrain.tiles = header.tiles;
  state.terrain.water_level = header.water_level;
  reader.Read(state.terrain.heights.Edit(), Square(header.tiles + 1));
  reader.Read(state.terrain.ground.Edit(), Square(header.tiles));
  absl::Status status = CheckTerrain(state.terrain);
  State::Tables([&](std::string_view name, auto member) {
    auto& table = state.*member;
    const auto rows = reader.Read<Row>();
    table.Columns([&](auto, auto column, auto) {
      reader.Read(Edit(table.*column), rows);
    });
    if (!reader.failed()) status.Update(CheckTable(name, table, state.terrain));
  });
  if (reader.failed()) return Damaged("the state is cut short");
  if (!reader.finished()) return Damaged("the state has bytes after its end");
  RETURN_IF_ERROR(status);
  return state;
}

uint64_t HashState(const State& state) {
  const StateHeader header = HeaderOf(state);
  uint64_t hash = HashBytes(BytesOf(&header, 1));
  hash = HashCombine(hash, state.terrain.heights.digest());
  hash = HashCombine(hash, state.terrain.ground.digest());
  State::Tables([&](auto, auto member) {
    const auto& table = state.*member;
    table.Columns([&](auto, auto column, auto) {
      hash = HashCombine(hash, Digest(table.*column));
    });
  });
  return hash;
}

}  // namespace retake::rts
