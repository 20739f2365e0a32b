#include "common/json/reader.h"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "common/json/names.h"
#include "common/json/scalar.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"
#include "retake/v1/input.pb.h"

namespace retake {
namespace {

namespace pb = google::protobuf;

// The parser tells its handler no positions, so the input keeps track.
class TrackedIterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  TrackedIterator(const char* at, const char** last_read)
      : at_(at), last_read_(last_read) {}

  reference operator*() const { return *(*last_read_ = at_); }
  TrackedIterator& operator++() {
    ++at_;
    return *this;
  }
  bool operator==(const TrackedIterator& other) const {
    return at_ == other.at_;
  }

 private:
  const char* at_;
  const char** last_read_;
};

// Two bytes of text can make a hundred of memory, so this comes before any is
// taken.
absl::Status CheckRecordCount(std::string_view json) {
  if (json.size() <= kMaxReplayParts) return absl::OkStatus();
  size_t records = 0;
  bool quoted = false;
  for (size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '\\') {
      ++i;
    } else if (json[i] == '"') {
      quoted = !quoted;
    } else if (json[i] == '{' && !quoted && ++records > kMaxReplayParts) {
      return BadInput("line {}: more than the limit of {} records",
                      std::ranges::count(json.substr(0, i), '\n') + 1,
                      kMaxReplayParts);
    }
  }
  return absl::OkStatus();
}

// Builds a message from the parser's events, with no tree in between.
class MessageBuilder : public nlohmann::json_sax<nlohmann::json> {
 public:
  // Reads the whole of `message` if `field` is null.
  MessageBuilder(pb::Message& message, const pb::FieldDescriptor* field,
                 std::string_view path)
      : path_(path) {
    frames_.emplace_back(Shape::kRoot, &message, field);
  }

  absl::Status Read(std::string_view json) {
    RETURN_IF_ERROR(CheckRecordCount(json));
    const char* last_read = json.data();
    const TrackedIterator begin(json.data(), &last_read);
    const TrackedIterator end(json.data() + json.size(), &last_read);
    if (nlohmann::json::sax_parse(begin, end, this)) return absl::OkStatus();
    absl::Status error = Path().empty() ? error_ : At(Path(), error_);
    const bool whole_message = frames_.front().field == nullptr;
    if (!whole_message && json.find('\n') == std::string_view::npos) {
      return error;
    }
    const auto line = std::count(json.data(), last_read, '\n') + 1;
    return At(fmt::format("line {}", line), error);
  }

  bool null() override {
    if (top().shape == Shape::kMessage) return EndValue();
    if (top().shape == Shape::kMap &&
        IsPlainValue(top().field->message_type())) {
      // In an update, an empty value stands for the property's removal.
      if (top().map_holder->GetDescriptor() !=
          v1::WorldEdit::Update::descriptor()) {
        top().map_holder->GetReflection()->RemoveLast(top().map_holder,
                                                      top().map_field);
      }
      return EndValue();
    }
    return Mismatch("null");
  }
  bool boolean(bool value) override { return Scalar(value); }
  bool number_integer(int64_t value) override { return Scalar(value); }
  bool number_unsigned(uint64_t value) override { return Scalar(value); }
  bool number_float(double value, const std::string& /*text*/) override {
    return Scalar(value);
  }
  bool string(std::string& value) override { return Scalar(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return Mismatch("binary data"); }

  bool start_object(size_t /*size*/) override {
    pb::Message* message = top().message;
    const pb::FieldDescriptor* field = top().field;
    if (field == nullptr) return Push(Shape::kMessage, message, nullptr);
    if (field->is_map()) return Push(Shape::kMap, message, field);
    if (WantsCollection() || field->message_type() == nullptr ||
        IsPlainValue(field->message_type())) {
      return Mismatch("an object");
    }
    const pb::Reflection& reflection = *message->GetReflection();
    return Push(Shape::kMessage,
                field->is_repeated()
                    ? reflection.AddMessage(message, field)
                    : reflection.MutableMessage(message, field),
                nullptr);
  }

  bool start_array(size_t /*size*/) override {
    if (!WantsCollection() || top().field->is_map()) return Mismatch("a list");
    return Push(Shape::kList, top().message, top().field);
  }

  bool key(std::string& name) override {
    return Check(top().shape == Shape::kMap ? BeginEntry(name)
                                            : BeginField(name));
  }

  bool end_object() override { return Pop(); }
  bool end_array() override { return Pop(); }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::detail::exception& error) override {
    std::string_view what = error.what();
    if (what.find("unexpected end of input") != std::string_view::npos) {
      return Check(BadInput("the JSON ends too early; is it cut off?"));
    }
    const size_t dash = what.find(" - ");
    what.remove_prefix(dash != std::string_view::npos ? dash + 3
                                                      : what.find(' ') + 1);
    return Check(
        BadInput("not valid JSON: {}", Printable(what.substr(0, 160))));
  }

 private:
  enum class Shape { kRoot, kMessage, kMap, kList };

  // `message` and `field` say where the next value goes.
  struct Frame {
    Frame(Shape frame_shape, pb::Message* holder,
          const pb::FieldDescriptor* held)
        : shape(frame_shape),
          message(holder),
          field(held),
          map_holder(holder),
          map_field(held) {}

    Shape shape;
    pb::Message* message;
    const pb::FieldDescriptor* field;
    pb::Message* map_holder;
    const pb::FieldDescriptor* map_field;
    std::string key;
    absl::flat_hash_set<std::string> seen;
    size_t count = 0;
  };

  Frame& top() { return frames_.back(); }

  bool WantsCollection() {
    return top().shape != Shape::kList && top().field != nullptr &&
           top().field->is_repeated();
  }

  absl::Status BeginField(const std::string& name) {
    Frame& frame = top();
    ASSIGN_OR_RETURN(frame.field,
                     FindField(*frame.message->GetDescriptor(), name));
    if (const auto* oneof = frame.field->real_containing_oneof()) {
      const auto* other =
          frame.message->GetReflection()->GetOneofFieldDescriptor(
              *frame.message, oneof);
      if (other != nullptr && other != frame.field) {
        return BadInput("give only one of '{}' and '{}'", other->name(),
                        frame.field->name());
      }
    }
    return Enter(frame.field->name());
  }

  absl::Status BeginEntry(const std::string& name) {
    Frame& frame = top();
    if (frame.count >= kMaxObjects) {
      return BadInput("more than the limit of {} objects", kMaxObjects);
    }
    frame.message = frame.map_holder->GetReflection()->AddMessage(
        frame.map_holder, frame.map_field);
    frame.field = frame.map_field->message_type()->map_value();
    RETURN_IF_ERROR(SetMapKey(name, *frame.message));
    return Enter(name);
  }

  absl::Status Enter(const std::string& name) {
    if (!top().seen.insert(name).second) {
      return BadInput("{} is given twice", Quoted(name));
    }
    top().key = name;
    return absl::OkStatus();
  }

  bool Scalar(JsonScalar value) {
    if (top().field == nullptr || WantsCollection()) {
      return Mismatch(DescribeScalar(value));
    }
    return Check(StoreScalar(std::move(value), *top().field, *top().message)) &&
           EndValue();
  }

  bool Push(Shape shape, pb::Message* message,
            const pb::FieldDescriptor* field) {
    if (frames_.size() > kMaxNesting) {
      return Check(BadInput("nested deeper than the limit of {}", kMaxNesting));
    }
    frames_.emplace_back(shape, message, field);
    return true;
  }

  bool Pop() {
    frames_.pop_back();
    return EndValue();
  }

  bool EndValue() {
    constexpr size_t kLongestList = size_t{kMaxTiles + 1} * (kMaxTiles + 1);
    top().key.clear();
    return ++top().count <= kLongestList ||
           Check(BadInput("longer than any list within the limit of {} by {} "
                          "tiles",
                          kMaxTiles, kMaxTiles));
  }

  bool Mismatch(std::string_view found) {
    const pb::FieldDescriptor* field = top().field;
    std::string expected = "an object in { }";
    if (field != nullptr && !field->is_map()) {
      expected = WantsCollection() ? "a list in [ ]" : ExpectedValue(*field);
    }
    return Check(BadInput("expected {}, but found {}", expected, found));
  }

  bool Check(absl::Status status) {
    error_ = std::move(status);
    return error_.ok();
  }

  std::string Path() const {
    std::string path = path_;
    for (const Frame& frame : frames_) {
      const std::string step = frame.shape == Shape::kList
                                   ? std::to_string(frame.count)
                                   : Printable(frame.key.substr(0, 130));
      if (!path.empty() && !step.empty()) path += '.';
      path += step;
    }
    return path;
  }

  std::string path_;
  std::vector<Frame> frames_;
  absl::Status error_;
};

}  // namespace

absl::Status FromJson(std::string_view json, pb::Message& message) {
  return MessageBuilder(message, nullptr, "").Read(json);
}

absl::Status FieldFromJson(std::string_view json, std::string_view path,
                           const pb::FieldDescriptor& field,
                           pb::Message& message) {
  message.GetReflection()->ClearField(&message, &field);
  return MessageBuilder(message, &field, path).Read(json);
}

}  // namespace retake
