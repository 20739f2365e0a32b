// The small parsers: backups, and every other one on the same input.

#include <fstream>

#include "absl/strings/str_join.h"
#include "common/address.h"
#include "common/backup_file.h"
#include "common/byte_order.h"
#include "common/files.h"
#include "common/hash.h"
#include "common/ids.h"
#include "common/text.h"
#include "editor_client/cli/arguments.h"
#include "sim_server/replay/reports/json_report.h"
#include "sim_server/replay/verify/shard.h"
#include "sim_server/rpc/access/token_file.h"
#include "sim_server/rpc/program/config_file.h"
#include "tests/fuzz/frames.h"
#include "tests/fuzz/rules.h"
#include "tests/fuzz/target.h"
#include "tests/support/temp_dir.h"

namespace retake::fuzz {
namespace {

constexpr std::string_view kBackupLine = "retake-backup 1\n";

std::string SmallBackup() {
  std::string file;
  const auto sink = [&file](std::string_view bytes) {
    file += bytes;
    return absl::OkStatus();
  };
  auto writer = Need(BackupWriter::Begin({1, 1000}, sink), "a backup begins");
  Need(writer.Add("session", "main"), "a backup takes a record");
  Need(writer.Add("empty", ""), "a backup takes a record");
  Need(writer.Finish(), "a backup ends");
  return file;
}

std::vector<std::string> SmallTexts() {
  std::vector<std::string> texts = ContentsOf("seeds/small");
  v1::Verdicts report;
  report.add_replays()->set_file("a.retake");
  texts.insert(texts.end(),
               {JsonReport(report), "[::1]:7400", "localhost:80", "unix:/run/a",
                "3F2B8C1E-5a47-4d09-9c63-7e1d2a4b6f80", "00000000deadbeef",
                "12.5,40", "1/3"});
  return texts;
}

std::vector<std::string> SmallSeeds() {
  std::vector<std::string> seeds = SmallTexts();
  seeds.push_back(SmallBackup());
  // A config file in UTF-16.
  seeds.emplace_back("\xff\xfe#\0\x3d\xd8\x00\xde", 8);
  return seeds;
}

std::string SmallSample() { return absl::StrJoin(SmallTexts(), "\n"); }

std::vector<Frame> BlocksOf(std::string_view file) {
  constexpr size_t kHeadBytes = 25;
  std::vector<Frame> blocks;
  file.remove_prefix(kBackupLine.size());
  while (file.size() >= kHeadBytes) {
    std::string_view head = file.substr(1);
    const std::string_view packed =
        file.substr(kHeadBytes, TakeBigEndian<uint32_t>(head));
    blocks.push_back(
        {std::string(packed), TakeBigEndian<uint32_t>(head), file.front()});
    file.remove_prefix(kHeadBytes + packed.size());
  }
  return blocks;
}

std::string SealedBackup(const std::vector<Frame>& blocks) {
  std::string file(kBackupLine);
  uint64_t chain = HashBytes(file);
  for (const Frame& block : blocks) {
    std::string head(1, block.kind);
    AppendBigEndian(static_cast<uint32_t>(block.packed.size()), head);
    AppendBigEndian(block.raw_bytes, head);
    AppendBigEndian(HashBytes(block.packed), head);
    chain = HashBytes(head, chain);
    AppendBigEndian(chain, head);
    file += head + block.packed;
  }
  return file;
}

void MutateSmall(std::string& input, Mutator& mutator) {
  if (!input.starts_with(kBackupLine) || mutator.dice().OneIn(6)) {
    return mutator.Text(input);
  }
  std::vector<Frame> blocks = BlocksOf(input);
  MutateFrames(blocks, mutator,
               [&mutator](std::string& content) { mutator.Bytes(content); });
  input = SealedBackup(blocks);
}

// The records, when the file comes in pieces of that size.
absl::StatusOr<std::string> RecordsOf(std::string_view file, size_t piece) {
  std::string records;
  BackupReader reader([&records](std::string_view key, std::string_view value) {
    records.append(key).append("=").append(value);
    return absl::OkStatus();
  });
  absl::Status status;
  for (size_t at = 0; at < file.size() && status.ok(); at += piece) {
    status = reader.Feed(file.substr(at, piece));
  }
  status.Update(reader.Finish().status());
  if (!status.ok()) return status;
  return records;
}

bool ReadsAsBackup(const std::string& input) {
  const absl::StatusOr<std::string> records = RecordsOf(input, input.size());
  Need(RecordsOf(input, 7) == records, "a backup reads alike in any pieces");
  return Accepted(records);
}

bool ReadsAsServerFile(const std::string& input) {
  const TempDir folder;
  const std::filesystem::path file = folder.path() / "tokens";
  std::ofstream(file) << input;
  if (Accepted(rpc::TokenFile(folder.path()).List())) return true;
  rpc::Settings settings;
  const std::vector<rpc::Setting> bound = rpc::BindSettings(settings);
  return Accepted(rpc::ApplyConfigFile(file, bound)) &&
         Accepted(rpc::CheckTogether(settings));
}

bool ReadsAsReport(const std::string& input) {
  const absl::StatusOr<v1::Verdicts> report = ParseJsonReport(input);
  if (!Accepted(report)) return false;
  const std::string text = JsonReport(*report);
  NeedSame(JsonReport(Need(ParseJsonReport(text), "a written report parses")),
           text, "writing a report loses nothing");
  return true;
}

bool ReadsAsWord(const std::string& input) {
  const absl::StatusOr<Address> address = ParseAddress(input);
  if (Accepted(address)) {
    NeedSame(Need(ParseAddress(address->ToString()), "an address's text parses")
                 .ToUri(),
             address->ToUri(), "an address reads as it was written");
  }
  const std::optional<std::string> uuid = ParseUuid(input);
  if (uuid) Need(ParseUuid(*uuid) == uuid, "a UUID has one spelling");
  const std::optional<uint64_t> id = ParseHex(input);
  if (id) Need(ParseHex(Hex(*id)) == id, "an id reads as it was written");
  const std::optional<v1::Place> place = cli::ParsePlace(input);
  if (place) Need(std::isfinite(place->x()), "a place is somewhere");
  const absl::StatusOr<Shard> shard = Shard::Parse(input);
  if (Accepted(shard)) Need(shard->index < shard->count, "a shard exists");
  return address.ok() || uuid || id || place || shard.ok();
}

bool RunSmall(const std::string& input) {
  const absl::StatusOr<std::string> text = DecodeText(input);
  if (Accepted(text)) Need(IsUtf8(*text), "decoded text is UTF-8");
  Need(IsUtf8(Quoted(input)), "quoted text is UTF-8");
  const std::string printable = Printable(input);
  NeedSame(Printable(printable), printable, "printable text stays as it is");
  const std::array readings = {ReadsAsBackup(input), ReadsAsServerFile(input),
                               ReadsAsReport(input), ReadsAsWord(input)};
  return std::ranges::count(readings, true) > 0;
}

}  // namespace

Target SmallTarget() {
  return {"small", SmallSeeds, SmallSample, MutateSmall, RunSmall};
}

}  // namespace retake::fuzz
