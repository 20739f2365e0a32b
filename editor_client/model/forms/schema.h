#ifndef EDITOR_CLIENT_MODEL_FORMS_SCHEMA_H_
#define EDITOR_CLIENT_MODEL_FORMS_SCHEMA_H_

#include <google/protobuf/descriptor.h>

#include <string>
#include <string_view>
#include <vector>

#include "editor_client/model/forms/field_words.h"
#include "retake/v1/options.pb.h"
#include "retake/v1/scenario.pb.h"

// What a form needs to know about the scenario's fields.
namespace retake::model {

using SchemaField = google::protobuf::FieldDescriptor;
using SchemaType = google::protobuf::Descriptor;

struct Bounds {
  double least;
  double most;
  bool whole = false;
};
Bounds BoundsOf(const SchemaField& field);
v1::Referent ReferentOf(const SchemaField& field);
bool IsNeeded(const SchemaField& field);

struct Choice {
  std::string json;
  std::string text;
  // 0xAARRGGBB, or 0 for none.
  uint32_t colour = 0;

  friend bool operator==(const Choice&, const Choice&) = default;
};
// What an enum or a reference at `path` can be, apart from empty. Objects are
// too many to list.
std::vector<Choice> ChoicesFor(const v1::Scenario& scenario,
                               const SchemaField& field,
                               std::string_view path = {});
// Nature, and then the players.
std::vector<Choice> Owners(const v1::Scenario& scenario);
std::string PlayerName(const v1::Scenario& scenario, uint32_t number);
uint32_t Argb(const v1::Colour& colour);

// "null" if there is no such value.
std::string JsonAt(const v1::Scenario& scenario, std::string_view path);
// The keys of the map at `path`, sorted.
std::vector<std::string> KeysAt(const v1::Scenario& scenario,
                                std::string_view path);
// `stem`, or the first of "stem 2", "stem 3"... that is not taken.
std::string FreshName(const std::string& stem,
                      const std::vector<std::string>& taken);

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_FORMS_SCHEMA_H_
