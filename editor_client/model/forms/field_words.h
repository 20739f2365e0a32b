#ifndef EDITOR_CLIENT_MODEL_FORMS_FIELD_WORDS_H_
#define EDITOR_CLIENT_MODEL_FORMS_FIELD_WORDS_H_

#include <google/protobuf/descriptor.h>

#include <string>

namespace retake::model {

struct FieldWords {
  std::string label;
  std::string unit = {};
  // What it means to leave the field empty.
  std::string empty = {};
};
// A field that has no wording of its own is named after itself.
FieldWords WordsFor(const google::protobuf::FieldDescriptor& field);
// "Attack move" for "attack_move".
std::string PlainWords(std::string name);

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_FORMS_FIELD_WORDS_H_
