#ifndef SIM_SERVER_RTS_STATE_SHARED_COLUMN_H_
#define SIM_SERVER_RTS_STATE_SHARED_COLUMN_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/hash.h"

namespace retake::rts {

template <typename T>
uint64_t Digest(const std::vector<T>& column) {
  return HashArray<T>(column);
}
inline uint64_t Digest(const std::vector<std::string>& column) {
  uint64_t digest = HashBytes({});
  for (const std::string& text : column) {
    digest = HashCombine(digest, HashBytes(text));
  }
  return digest;
}

// A column that seldom changes. Copies share its values until one of them
// writes, and its digest is computed once for all of them.
template <typename T>
class SharedColumn {
 public:
  using value_type = T;

  SharedColumn() = default;
  SharedColumn(const SharedColumn& other) : block_(other.Share()) {}
  SharedColumn& operator=(const SharedColumn& other) {
    if (this != &other) block_ = other.Share();
    return *this;
  }

  const std::vector<T>& values() const { return block_->values; }
  size_t size() const { return values().size(); }
  const T& operator[](size_t row) const { return values()[row]; }

  // Don't keep the result across a call of digest() or a copy.
  std::vector<T>& Edit() {
    if (block_->shared) {
      auto copy = std::make_shared<Block>();
      copy->values = block_->values;
      block_ = std::move(copy);
    }
    block_->digest.store(0, std::memory_order_relaxed);
    return block_->values;
  }

  uint64_t digest() const {
    uint64_t digest = block_->digest.load(std::memory_order_relaxed);
    if (digest == 0) {
      digest = Digest(values());
      block_->digest.store(digest, std::memory_order_relaxed);
    }
    return digest;
  }

 private:
  struct Block {
    std::vector<T> values;
    // 0 until it is computed.
    std::atomic<uint64_t> digest = 0;
    // Never cleared. A use count could fall to 1 with no ordering between
    // another thread's last read and our write.
    std::atomic<bool> shared = false;
  };

  std::shared_ptr<Block> Share() const {
    block_->shared = true;
    return block_;
  }

  std::shared_ptr<Block> block_ = std::make_shared<Block>();
};

// These treat plain and shared columns alike.
template <typename T>
const std::vector<T>& Values(const std::vector<T>& column) {
  return column;
}
template <typename T>
const std::vector<T>& Values(const SharedColumn<T>& column) {
  return column.values();
}
template <typename T>
std::vector<T>& Edit(std::vector<T>& column) {
  return column;
}
template <typename T>
std::vector<T>& Edit(SharedColumn<T>& column) {
  return column.Edit();
}
template <typename T>
uint64_t Digest(const SharedColumn<T>& column) {
  return column.digest();
}

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_SHARED_COLUMN_H_
