#ifndef EDITOR_CLIENT_CLI_COMMANDS_TOPICS_H_
#define EDITOR_CLIENT_CLI_COMMANDS_TOPICS_H_

#include <vector>

#include "editor_client/cli/command.h"

namespace retake::cli {

// Each is defined in the file of its name.
Topic FileCommands();
Topic PlayCommands();
Topic RecoveryCommands();
Topic OrderCommands();
Topic EntityCommands();
Topic TerrainCommands();
Topic ScenarioCommands();
Topic TransactionCommands();
Topic SharingCommands();
Topic TimelineCommands();
Topic TakeCommands();
Topic MarkerCommands();
Topic NoteCommands();
Topic InputCommands();
Topic ViewCommands();
Topic QuestionCommands();
Topic WorldCommands();
Topic PictureCommands();
Topic ZeroAdCommands();
Topic GameCommands();
Topic ServerCommands();

// In the order of the help.
inline std::vector<Topic> AllTopics() {
  return {FileCommands(),     PlayCommands(),        RecoveryCommands(),
          OrderCommands(),    EntityCommands(),      TerrainCommands(),
          ScenarioCommands(), TransactionCommands(), SharingCommands(),
          TimelineCommands(), TakeCommands(),        MarkerCommands(),
          NoteCommands(),     InputCommands(),       ViewCommands(),
          QuestionCommands(), WorldCommands(),       PictureCommands(),
          ZeroAdCommands(),   GameCommands(),        ServerCommands()};
}

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_COMMANDS_TOPICS_H_
