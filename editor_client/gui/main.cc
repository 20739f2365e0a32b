#include <CLI/CLI.hpp>
#include <filesystem>
#include <optional>
#include <string>

#include "common/address.h"
#include "common/completion/completion.h"
#include "common/exit_code.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/client/connection_flags.h"
#include "editor_client/gui/application.h"
#include "editor_client/gui/main_window.h"

namespace retake::gui {
namespace {

struct Settings {
  client::ConnectionFlags connection;
  std::string file;
  std::string example;
};

absl::Status RunEditor(const Settings& settings) {
  ASSIGN_OR_RETURN(const client::ClientOptions options,
                   settings.connection.Read());
  std::optional<model::Source> first;
  if (!settings.example.empty()) {
    first = {model::Source::Kind::kExample, settings.example};
  } else if (!settings.file.empty()) {
    first = {model::Source::Kind::kFile,
             std::filesystem::absolute(settings.file)};
  }
  // Qt would abort.
  if (EnvironmentValue("DISPLAY").empty() &&
      EnvironmentValue("WAYLAND_DISPLAY").empty() &&
      EnvironmentValue("QT_QPA_PLATFORM").empty()) {
    return BadInput("there is no display; `retake` does the same without one");
  }
  const auto application = StartApplication();
  MainWindow window(options, first);
  window.show();
  QApplication::exec();
  return absl::OkStatus();
}

}  // namespace
}  // namespace retake::gui

int main(int argc, char** argv) {
  retake::gui::Settings settings;
  CLI::App app("Plays, scrubs and fixes a scenario in one window.",
               "retake-editor");
  app.set_version_flag("--version", "retake-editor " RETAKE_VERSION);
  CLI::Option* file =
      app.add_option("FILE", settings.file,
                     "A scenario, a replay or a 0 A.D. map to open")
          ->check(CLI::Validator(CLI::ExistingFile).description(""));
  app.add_option("--example", settings.example, "An example to open")
      ->type_name("NAME")
      ->excludes(file);
  settings.connection.AddTo(app);
  retake::completion::AddCommand(app);

  absl::Status outcome;
  try {
    app.parse(argc, argv);
    outcome = retake::gui::RunEditor(settings);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    outcome = retake::BadInput("{}; see retake-editor --help", error.what());
  }
  if (!outcome.ok()) {
    fmt::print(stderr, "retake-editor: {}\n",
               retake::Printable(retake::MessageOf(outcome)));
  }
  return retake::ExitCodeFor(outcome);
}
