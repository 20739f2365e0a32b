#ifndef EDITOR_CLIENT_MODEL_TIMELINE_TAKE_ACTIONS_H_
#define EDITOR_CLIENT_MODEL_TIMELINE_TAKE_ACTIONS_H_

#include <optional>
#include <string>
#include <vector>

#include "editor_client/model/editor.h"

// Changing takes, their markers and their recordings.
namespace retake::model {

// The first range of the current take that is no better than `status`, or null.
const v1::Range* FirstRangeAsBadAs(const v1::SessionStatus& session,
                                   v1::TickStatus status);

// From the last valid state or, accepting it, from the one at `from`.
void Resimulate(Editor& editor, std::optional<Tick> from, bool by_hand);
void AcceptInvalid(Editor& editor);

void SwitchTake(Editor& editor, std::string name);
void ForkTake(Editor& editor, Tick tick);

// Names it with the next free number.
void AddMarker(Editor& editor, Tick tick);
void RemoveMarker(Editor& editor, std::string name);
// Puts `marker` in place of the one called `old_name`.
Remote::Call ReplacingMarker(std::string old_name, v1::Marker marker);

// Gives `take`, as it was shown, this note and these expectations. What others
// have changed since stays.
Remote::Call ReplacingNotes(const v1::TakeSummary& take, std::string note,
                            const std::vector<std::string>& expectations);

void ReviseInputs(Editor& editor, v1::ReviseRequest request);

// Undoes or redoes the user's own steps until `step` is the last that stands
// or, without one, until none does.
void RewindTo(Editor& editor, std::optional<v1::UndoHistory::Entry> step);

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_TIMELINE_TAKE_ACTIONS_H_
