#ifndef SIM_SERVER_REPLAY_VERIFY_SHARD_H_
#define SIM_SERVER_REPLAY_VERIFY_SHARD_H_

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "retake/v1/verdict.pb.h"

namespace retake {

// One of `count` shares of a corpus, which together hold each replay once.
struct Shard {
  // Reads "I/N".
  static absl::StatusOr<Shard> Parse(std::string_view text);

  uint32_t index = 0;
  uint32_t count = 1;
};

struct ShardShare {
  // In the corpus's order.
  std::vector<std::filesystem::path> files;
  v1::ShardStamp stamp;
};

// Deals the replays out, longest first, each to the shard with the fewest ticks
// so far. Every machine gets the same result, wherever it keeps the corpus.
// `task_digest` stands for whatever else the shards must agree on.
ShardShare TakeShard(std::span<const std::filesystem::path> corpus, Shard shard,
                     uint64_t task_digest);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_SHARD_H_
