#ifndef TESTS_FUZZ_MUTATOR_H_
#define TESTS_FUZZ_MUTATOR_H_

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "google/protobuf/message.h"
#include "sim_server/game/dice.h"

namespace retake::fuzz {

// What a sample text offers for putting into other texts.
struct Dictionary {
  explicit Dictionary(std::string_view sample);

  std::vector<std::string> words;
  std::vector<std::string> lines;
  std::vector<uint64_t> ids;
};

// Makes one small, seeded change at a time.
class Mutator {
 public:
  // libFuzzer's own mutation, which learns from comparisons.
  using Engine = std::function<void(std::string&)>;

  // `dictionary` must outlive this, and hold a word.
  Mutator(const Dictionary& dictionary, uint64_t seed, Engine engine = nullptr)
      : dictionary_(dictionary), dice_(seed), engine_(std::move(engine)) {}

  Dice& dice() { return dice_; }
  const Dictionary& dictionary() const { return dictionary_; }

  void Bytes(std::string& bytes);
  // Keeps the length, and so the layout of a binary form.
  void Overwrite(std::string& bytes);
  // Mostly changes whole numbers, words and lines.
  void Text(std::string& text);
  // Changes one field at any depth, often to an end of its range.
  void Fields(google::protobuf::Message& root);

  // Drops, repeats or moves one of `items`.
  template <typename Item>
  void Rearrange(std::vector<Item>& items) {
    if (items.empty()) return;
    const size_t at = dice_.Below(items.size());
    Item item = items[at];
    const size_t choice = dice_.Below(3);
    if (choice != 0) items.erase(items.begin() + at);
    if (choice == 1) return;
    items.insert(items.begin() + dice_.Below(items.size() + 1),
                 std::move(item));
  }

 private:
  void Token(std::string& line);

  const Dictionary& dictionary_;
  Dice dice_;
  Engine engine_;
};

}  // namespace retake::fuzz

#endif  // TESTS_FUZZ_MUTATOR_H_
