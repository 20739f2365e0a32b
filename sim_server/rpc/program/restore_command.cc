#include <fmt/chrono.h>

#include <CLI/CLI.hpp>
#include <ctime>
#include <memory>
#include <string>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/rpc/program/subcommands.h"
#include "sim_server/store/backup.h"

namespace retake::rpc {
namespace {

struct RestoreArguments {
  std::string file;
  bool check = false;
};

std::string ContentsOf(const BackupSummary& backup) {
  const std::time_t taken = backup.head.taken_ms / 1000;
  std::tm parts = {};
  gmtime_r(&taken, &parts);
  return fmt::format("the work of {:%F %T} UTC ({})", parts,
                     Counted(backup.records, "record", "records"));
}

absl::Status Restore(const std::filesystem::path& data,
                     const RestoreArguments& given) {
  if (given.check) {
    ASSIGN_OR_RETURN(const BackupSummary backup, CheckBackup(given.file));
    fmt::print("{} is whole, and holds {}.\n", Printable(given.file),
               ContentsOf(backup));
    return absl::OkStatus();
  }
  const auto backup = RestoreBackup(given.file, data);
  RETURN_IF_ERROR(At("nothing was restored", backup.status()));
  fmt::print(
      "Restored {} into {}.\nTokens and the certificate are not in a backup.\n",
      ContentsOf(*backup), Printable(data.string()));
  return absl::OkStatus();
}

}  // namespace

void AddRestoreCommand(CLI::App& program, DataJob& job) {
  const auto given = std::make_shared<RestoreArguments>();
  CLI::App& restore = *program.add_subcommand(
      "restore", "Fill a data directory that holds no work from a backup");
  restore.fallthrough()->footer(
      "--data DIR or --config FILE names the data directory.");
  restore.add_option("FILE", given->file, "From `retake server backup`")
      ->required();
  restore.add_flag("--check", given->check,
                   "Only find out whether the backup is whole");
  restore.callback([&job, given] {
    job = [given](const auto& data) { return Restore(data, *given); };
  });
}

}  // namespace retake::rpc
