#ifndef SIM_SERVER_GAME_SCHEMA_WALK_H_
#define SIM_SERVER_GAME_SCHEMA_WALK_H_

#include <google/protobuf/message.h>

#include <functional>
#include <string>

#include "retake/v1/options.pb.h"

namespace retake {

// One value of a message: a singular field, or an element of a list or map.
struct SchemaValue {
  // Dotted, from where the walk began.
  const std::string& path;
  // For an element of a map, these are the entry and its value field.
  const google::protobuf::Message& holder;
  const google::protobuf::FieldDescriptor& field;
  // Position in a list, or -1.
  int index;
  // False for an unset field. Messages that are unset are not entered.
  bool present;

  // The value of a number or enum field.
  double Number() const;
  // The value of a string field, or the digits of a number.
  std::string Text() const;
  const google::protobuf::Message& Message() const;
};

// Visits every value in `root`, each before those within it.
void WalkSchema(const google::protobuf::Message& root,
                const std::function<void(const SchemaValue&)>& visit);

}  // namespace retake

#endif  // SIM_SERVER_GAME_SCHEMA_WALK_H_
