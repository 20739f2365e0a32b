#include <CLI/CLI.hpp>
#include <memory>
#include <string>
#include <vector>

#include "common/status.h"
#include "sim_server/rpc/access/commands.h"
#include "sim_server/rpc/program/settings.h"
#include "sim_server/rpc/program/subcommands.h"

namespace retake::rpc {
namespace {

struct AccessArguments {
  std::vector<std::string> hosts;
  std::string days = "825";
  bool force = false;
  std::string name;
  std::string role = "designer";
};

absl::Status MakeCertificateFiles(const std::filesystem::path& data,
                                  const AccessArguments& given) {
  const auto days = ParseCount(given.days, "days", 1, 36'500);
  if (!days.ok()) return BadInput("--days {}", MessageOf(days.status()));
  return WriteCertificate(data, given.hosts, static_cast<int>(*days),
                          given.force);
}

}  // namespace

void AddAccessCommand(CLI::App& program, DataJob& job) {
  const auto given = std::make_shared<AccessArguments>();
  CLI::App& access = *program.add_subcommand(
      "access", "Make the certificate, and issue and revoke tokens");
  access.require_subcommand(1)->fallthrough();
  const auto add = [&](const std::string& name, const std::string& meaning,
                       const DataJob& its_job) {
    return access.add_subcommand(name, meaning)
        ->callback([&job, its_job] { job = its_job; })
        ->footer("--data DIR or --config FILE names the data directory.");
  };

  CLI::App& certificate = *add(
      "certificate", "Make a self-signed certificate, and print its path",
      [given](const auto& data) { return MakeCertificateFiles(data, *given); });
  certificate
      .add_option("HOST", given->hosts,
                  "Names and IP addresses under which clients reach the server")
      ->required();
  certificate
      .add_option(
          "--days", given->days,
          fmt::format("How long it is valid (default: {} days)", given->days))
      ->type_name("N");
  certificate.add_flag("--force", given->force, "Replace the one there is");

  CLI::App& issue =
      *add("issue", "Make a token, and print it", [given](const auto& data) {
        return IssueToken(data, given->name, given->role);
      });
  issue.add_option("USER", given->name, "Its owner")->required();
  issue
      .add_option("--role", given->role,
                  "viewer, designer or admin (default: designer)")
      ->type_name("ROLE");

  add("revoke", "Revoke one token, or all of a user's",
      [given](const auto& data) { return RevokeTokens(data, given->name); })
      ->add_option("ID_OR_USER", given->name, "As `access list` shows them")
      ->required();
  add("list", "List the tokens' ids, roles and owners", ListTokens);
}

}  // namespace retake::rpc
