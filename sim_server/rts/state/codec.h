#ifndef SIM_SERVER_RTS_STATE_CODEC_H_
#define SIM_SERVER_RTS_STATE_CODEC_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim_server/rts/state/state.h"

// A saved state is little-endian:
//
//   state  = "RTS" version header heights ground table...
//   table  = row-count column...
//   text   = byte-count UTF-8
//
// Each column is one run of bytes and the steadiest come first, so most of a
// state is a few long matches with any earlier one.
namespace retake::rts {

std::string SaveState(const State& state);
// Refuses bytes that the systems could not safely step.
absl::StatusOr<State> LoadState(std::string_view bytes);
uint64_t HashState(const State& state);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_CODEC_H_
