#include "editor_client/model/timeline/take_actions.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "common/text.h"
#include "editor_client/model/transport.h"

namespace retake::model {
namespace {

// `call`, to be refused once the world on screen has been discarded.
Remote::Call InThisEpoch(const Editor& editor, Remote::Call call) {
  return
      [call = std::move(call), epoch = editor.session.status().epoch()](
          const client::Client& server) { return call(server.InEpoch(epoch)); };
}

bool HasMarker(const v1::SessionStatus& status, const std::string& name) {
  return std::ranges::count(status.markers(), name, &v1::Marker::name) > 0;
}

absl::Status EraseMarker(const client::Client& server,
                         const std::string& name) {
  v1::MarkerRequest request;
  request.set_name(name);
  request.set_remove(true);
  return server.SetMarker(request).status();
}

}  // namespace

const v1::Range* FirstRangeAsBadAs(const v1::SessionStatus& session,
                                   v1::TickStatus status) {
  for (const v1::Range& range : session.ranges()) {
    if (range.status() <= status) return &range;
  }
  return nullptr;
}

void Resimulate(Editor& editor, std::optional<Tick> from, bool by_hand) {
  v1::ResimulateRequest request;
  if (from) request.set_from_tick(*from);
  request.set_manual(by_hand);
  const auto call = [request, epoch = editor.session.status().epoch()](
                        const client::Client& server,
                        const client::OnProgress& progress = {}) {
    return server.InEpoch(epoch).Resimulate(request, progress).status();
  };
  if (by_hand) return ChangeMode(editor, call);
  editor.interrupted.Emit();
  editor.remote.Work("re-simulating", call);
}

void AcceptInvalid(Editor& editor) {
  editor.remote.Send(InThisEpoch(editor, [](const client::Client& server) {
    return server.Accept().status();
  }));
}

void SwitchTake(Editor& editor, std::string name) {
  ChangeMode(editor, [name = std::move(name)](const client::Client& server) {
    return server.SwitchTake(name).status();
  });
}

void ForkTake(Editor& editor, Tick tick) {
  ChangeMode(editor, InThisEpoch(editor, [tick](const client::Client& server) {
               v1::ForkRequest request;
               request.set_tick(tick);
               return server.ForkTake(request).status();
             }));
}

void AddMarker(Editor& editor, Tick tick) {
  editor.remote.Send(
      InThisEpoch(editor, [tick](const client::Client& server) -> absl::Status {
        // The screen may not show the last marker yet.
        ASSIGN_OR_RETURN(const v1::SessionStatus now, server.GetStatus());
        v1::MarkerRequest request;
        request.set_tick(tick);
        int number = now.markers_size();
        do {
          request.set_name(fmt::format("Marker {}", ++number));
        } while (HasMarker(now, request.name()));
        return server.SetMarker(request).status();
      }));
}

void RemoveMarker(Editor& editor, std::string name) {
  editor.remote.Send(InThisEpoch(
      editor, [name = std::move(name)](const client::Client& server) {
        return EraseMarker(server, name);
      }));
}

Remote::Call ReplacingMarker(std::string old_name, v1::Marker marker) {
  return [old_name = std::move(old_name), marker = std::move(marker)](
             const client::Client& server) -> absl::Status {
    ASSIGN_OR_RETURN(const v1::SessionStatus now, server.GetStatus());
    const bool renamed = marker.name() != old_name;
    if (renamed && HasMarker(now, marker.name())) {
      return BadInput("there is a marker {} already", Quoted(marker.name()));
    }
    v1::MarkerRequest request;
    request.set_name(marker.name());
    request.set_tick(marker.tick());
    request.set_note(marker.note());
    RETURN_IF_ERROR(server.SetMarker(request).status());
    return renamed && HasMarker(now, old_name) ? EraseMarker(server, old_name)
                                               : absl::OkStatus();
  };
}

Remote::Call ReplacingNotes(const v1::TakeSummary& take, std::string note,
                            const std::vector<std::string>& expectations) {
  v1::NotesRequest request;
  if (note != take.note()) request.set_note(std::move(note));
  for (const std::string& text : take.expectations()) {
    if (std::ranges::count(expectations, text) == 0)
      request.add_remove_expectations(text);
  }
  for (const std::string& text : expectations) {
    if (std::ranges::count(take.expectations(), text) == 0)
      request.add_add_expectations(text);
  }
  return [request,
          name = take.name()](const client::Client& server) -> absl::Status {
    ASSIGN_OR_RETURN(const v1::SessionStatus now, server.GetStatus());
    if (now.take() != name)
      return Conflict("{} is no longer the current take", Quoted(name));
    return server.SetNotes(request).status();
  };
}

void ReviseInputs(Editor& editor, v1::ReviseRequest request) {
  const auto result = std::make_shared<v1::TransactionResult>();
  const auto revise = [result, request = std::move(request)](
                          const client::Client& server) -> absl::Status {
    ASSIGN_OR_RETURN(*result, server.ReviseInputs(request));
    return absl::OkStatus();
  };
  editor.remote.Send(InThisEpoch(editor, revise),
                     [&editor, result](const absl::Status& status) {
                       if (!status.ok()) editor.remote.failed.Emit(status);
                       for (const std::string& warning : result->warnings()) {
                         editor.remarked.Emit(warning);
                       }
                     });
}

void RewindTo(Editor& editor, std::optional<v1::UndoHistory::Entry> step) {
  // It counts from the history as it is by then, so asking twice does no harm.
  const auto rewind = [step = std::move(step),
                       user = editor.session.status().user()](
                          const client::Client& server) -> absl::Status {
    ASSIGN_OR_RETURN(const v1::UndoHistory history, server.GetHistory());
    int own = 0;
    int standing = 0;
    int wanted = 0;
    for (const v1::UndoHistory::Entry& entry : history.entries()) {
      if (entry.author() != user) continue;
      ++own;
      if (!entry.undone()) ++standing;
      if (step && entry.time_ms() == step->time_ms() &&
          entry.revision() == step->revision() &&
          entry.label() == step->label()) {
        wanted = own;
      }
    }
    if (step && wanted == 0) {
      return NotFound("{} is no longer in the history", Quoted(step->label()));
    }
    for (; standing > wanted; --standing) {
      RETURN_IF_ERROR(server.Undo().status());
    }
    for (; standing < wanted; ++standing) {
      RETURN_IF_ERROR(server.Redo().status());
    }
    return absl::OkStatus();
  };
  editor.interrupted.Emit();
  editor.remote.Send(InThisEpoch(editor, rewind));
}

}  // namespace retake::model
