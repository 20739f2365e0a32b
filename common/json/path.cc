#include "common/json/path.h"

#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "common/json/names.h"
#include "common/json/reader.h"
#include "common/json/scalar.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

namespace pb = google::protobuf;
using PathStep = FieldPath::Step;

// The field whose value a step names.
const pb::FieldDescriptor& ValueField(const PathStep& step) {
  return step.field->is_map() && !step.key.empty()
             ? *step.field->message_type()->map_value()
             : *step.field;
}

int SizeOf(const pb::Message& holder, const PathStep& step) {
  return holder.GetReflection()->FieldSize(holder, step.field);
}

// The position of a keyed step's element, or the size if there is none.
int PositionOf(const pb::Message& holder, const PathStep& step) {
  const int size = SizeOf(holder, step);
  if (!step.field->is_map()) return std::min(std::stoi(step.key), size);
  int position = 0;
  while (position < size &&
         MapKeyText(holder.GetReflection()->GetRepeatedMessage(
             holder, step.field, position)) != step.key) {
    ++position;
  }
  return position;
}

bool Holds(const pb::Message& holder, const PathStep& step) {
  if (!step.key.empty()) return PositionOf(holder, step) < SizeOf(holder, step);
  return !step.field->has_presence() ||
         holder.GetReflection()->HasField(holder, step.field);
}

const pb::Message& ElementOf(const pb::Message& holder, const PathStep& step) {
  return holder.GetReflection()->GetRepeatedMessage(holder, step.field,
                                                    PositionOf(holder, step));
}

const pb::Message& ValueIn(const pb::Message& element, const PathStep& step) {
  return step.field->is_map()
             ? element.GetReflection()->GetMessage(element, &ValueField(step))
             : element;
}

const pb::Message& Descend(const pb::Message& holder, const PathStep& step) {
  return step.key.empty()
             ? holder.GetReflection()->GetMessage(holder, step.field)
             : ValueIn(ElementOf(holder, step), step);
}

pb::Message& MakeElement(pb::Message& holder, const PathStep& step) {
  const pb::Reflection& reflection = *holder.GetReflection();
  if (Holds(holder, step)) {
    return *reflection.MutableRepeatedMessage(&holder, step.field,
                                              PositionOf(holder, step));
  }
  pb::Message& element = *reflection.AddMessage(&holder, step.field);
  // Parse has checked the key.
  if (step.field->is_map()) SetMapKey(step.key, element).IgnoreError();
  return element;
}

pb::Message& MakeChild(pb::Message& holder, const PathStep& step) {
  if (step.key.empty()) {
    return *holder.GetReflection()->MutableMessage(&holder, step.field);
  }
  pb::Message& element = MakeElement(holder, step);
  return step.field->is_map() ? *element.GetReflection()->MutableMessage(
                                    &element, &ValueField(step))
                              : element;
}

void RemoveElement(pb::Message& holder, const PathStep& step) {
  const pb::Reflection& reflection = *holder.GetReflection();
  for (int i = PositionOf(holder, step); i + 1 < SizeOf(holder, step); ++i) {
    reflection.SwapElements(&holder, step.field, i, i + 1);
  }
  reflection.RemoveLast(&holder, step.field);
}

absl::Status SetListElement(std::string_view json, const std::string& path,
                            const PathStep& step, pb::Message& holder) {
  if (step.field->message_type() != nullptr) {
    pb::Message& element = MakeElement(holder, step);
    element.Clear();
    return At(path, FromJson(json, element));
  }
  const std::unique_ptr<pb::Message> single(holder.New());
  RETURN_IF_ERROR(
      FieldFromJson(fmt::format("[{}]", json), path, *step.field, *single));
  if (SizeOf(*single, step) != 1) return BadInput("{}: give one value", path);
  const int position = PositionOf(holder, step);
  const int last = SizeOf(holder, step);
  holder.MergeFrom(*single);
  if (position < last) {
    holder.GetReflection()->SwapElements(&holder, step.field, position, last);
    holder.GetReflection()->RemoveLast(&holder, step.field);
  }
  return absl::OkStatus();
}

absl::Status MissingElement(const pb::Message& holder, const PathStep& step) {
  if (!step.field->is_map()) {
    return NotFound("'{}' has {} elements, counted from 0", step.field->name(),
                    SizeOf(holder, step));
  }
  std::vector<std::string> known(SizeOf(holder, step));
  for (size_t i = 0; i < known.size(); ++i) {
    known[i] = MapKeyText(holder.GetReflection()->GetRepeatedMessage(
        holder, step.field, static_cast<int>(i)));
  }
  return NotFound("'{}' has no {}{}", step.field->name(), Quoted(step.key),
                  Suggestion(step.key, known));
}

absl::Status CheckKey(const PathStep& step) {
  if (step.key.empty()) return BadInput("a key is missing after a dot");
  if (step.field->is_map()) {
    const std::unique_ptr<pb::Message> entry(
        pb::MessageFactory::generated_factory()
            ->GetPrototype(step.field->message_type())
            ->New());
    return SetMapKey(step.key, *entry);
  }
  int index = 0;
  if (!absl::SimpleAtoi(step.key, &index) || index < 0) {
    return BadInput("'{}' is a list, so {} should be a position, from 0",
                    step.field->name(), Quoted(step.key));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<PathStep>> ParseSteps(const pb::Descriptor* type,
                                                 std::string_view text) {
  const std::vector<std::string> words = absl::StrSplit(std::string(text), '.');
  if (words.size() > kMaxNesting) {
    return BadInput("nested deeper than the limit of {}", kMaxNesting);
  }
  std::vector<PathStep> steps;
  for (size_t i = 0; i < words.size(); ++i) {
    if (type == nullptr || IsPlainValue(type)) {
      return BadInput("{} is a plain value, with no parts",
                      Quoted(words[i - 1]));
    }
    PathStep& step = steps.emplace_back();
    ASSIGN_OR_RETURN(step.field, FindField(*type, words[i]));
    if (step.field->is_repeated() && i + 1 < words.size()) {
      step.key = words[++i];
      RETURN_IF_ERROR(CheckKey(step));
    }
    type = ValueField(step).message_type();
  }
  return steps;
}

}  // namespace

const pb::Message* MapIndex::Find(const pb::Message& holder,
                                  const pb::FieldDescriptor& map,
                                  const std::string& key) {
  const auto [known, is_new] = maps_.try_emplace({&holder, &map});
  auto& entries = known->second;
  if (is_new) {
    const pb::Reflection& reflection = *holder.GetReflection();
    for (int i = 0; i < reflection.FieldSize(holder, &map); ++i) {
      const pb::Message& entry = reflection.GetRepeatedMessage(holder, &map, i);
      entries.emplace(MapKeyText(entry), &entry);
    }
  }
  const auto found = entries.find(key);
  return found != entries.end() ? found->second : nullptr;
}

absl::StatusOr<FieldPath> FieldPath::Parse(const pb::Descriptor& type,
                                           std::string_view text) {
  absl::StatusOr<std::vector<Step>> steps = ParseSteps(&type, text);
  if (!steps.ok()) return At("path " + Quoted(text), steps.status());
  FieldPath path;
  path.steps_ = *std::move(steps);
  return path;
}

std::string FieldPath::text() const {
  std::string text;
  for (const Step& step : steps_) {
    if (!text.empty()) text += '.';
    text += step.field->name();
    if (!step.key.empty()) text += '.' + step.key;
  }
  return text;
}

absl::StatusOr<std::string> FieldPath::Get(const pb::Message& root,
                                           JsonStyle style) const {
  const pb::Message* holder = &root;
  for (const Step& step : steps_) {
    if (!step.key.empty() && !Holds(*holder, step)) {
      return MissingElement(*holder, step);
    }
    if (&step != &steps_.back()) holder = &Descend(*holder, step);
  }
  const Step& last = steps_.back();
  if (last.key.empty()) {
    return Holds(*holder, last) ? FieldToJson(*holder, *last.field, -1, style)
                                : "null";
  }
  return last.field->is_map() ? FieldToJson(ElementOf(*holder, last),
                                            ValueField(last), -1, style)
                              : FieldToJson(*holder, *last.field,
                                            PositionOf(*holder, last), style);
}

absl::Status FieldPath::Set(std::string_view json, pb::Message& root) const {
  const bool remove = absl::StripAsciiWhitespace(std::string(json)) == "null";
  pb::Message* holder = &root;
  for (const Step& step : steps_) {
    if (!step.key.empty() && !Holds(*holder, step)) {
      const bool creatable =
          step.field->is_map() || std::stoi(step.key) == SizeOf(*holder, step);
      if (remove || !creatable) return MissingElement(*holder, step);
    }
    if (remove && !Holds(*holder, step)) return absl::OkStatus();
    if (&step != &steps_.back()) holder = &MakeChild(*holder, step);
  }
  const Step& last = steps_.back();
  const std::string path = Printable(text());
  if (remove && last.key.empty()) {
    holder->GetReflection()->ClearField(holder, last.field);
  } else if (remove) {
    RemoveElement(*holder, last);
  } else if (last.key.empty()) {
    return FieldFromJson(json, path, *last.field, *holder);
  } else if (last.field->is_map()) {
    return FieldFromJson(json, path, ValueField(last),
                         MakeElement(*holder, last));
  } else {
    return SetListElement(json, path, last, *holder);
  }
  return absl::OkStatus();
}

FieldPath FieldPath::Anchor(const pb::Message& root) const {
  FieldPath anchor;
  const pb::Message* holder = &root;
  for (const Step& step : steps_) {
    // Setting one member of a oneof clears the others.
    if (step.field->real_containing_oneof() != nullptr) break;
    if (step.field->is_repeated() && !step.field->is_map()) {
      anchor.steps_.push_back({step.field, ""});
      break;
    }
    anchor.steps_.push_back(step);
    if (&step == &steps_.back() || !Holds(*holder, step)) break;
    holder = &Descend(*holder, step);
  }
  return anchor;
}

pb::Message* FieldPath::Copy(const pb::Message& root, pb::Message& copy) const {
  MapIndex index;
  return Copy(root, copy, index);
}

pb::Message* FieldPath::Copy(const pb::Message& root, pb::Message& copy,
                             MapIndex& index) const {
  const pb::Message* source = &root;
  pb::Message* target = &copy;
  // Null unless the step is into a map.
  const pb::Message* entry = nullptr;
  for (const Step& step : steps_) {
    const bool into_map = step.field->is_map() && !step.key.empty();
    entry = into_map ? index.Find(*source, *step.field, step.key) : nullptr;
    if (into_map ? entry == nullptr : !Holds(*source, step)) return nullptr;
    if (&step == &steps_.back()) break;
    source = into_map ? &ValueIn(*entry, step) : &Descend(*source, step);
    target = &MakeChild(*target, step);
  }
  const Step& last = steps_.back();
  if (!last.key.empty() && last.field->message_type() != nullptr) {
    MakeElement(*target, last)
        .CopyFrom(entry != nullptr ? *entry : ElementOf(*source, last));
  } else {
    const std::unique_ptr<pb::Message> whole(source->New());
    whole->CopyFrom(*source);
    target->GetReflection()->SwapFields(target, whole.get(), {last.field});
  }
  return target;
}

bool PathsOverlap(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  return b.starts_with(a) && (a.size() == b.size() || b[a.size()] == '.');
}

}  // namespace retake
