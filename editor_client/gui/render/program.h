#ifndef EDITOR_CLIENT_GUI_RENDER_PROGRAM_H_
#define EDITOR_CLIENT_GUI_RENDER_PROGRAM_H_

#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>

#include "editor_client/gui/render/frame.h"

namespace retake::gui {

// Of the current context.
QOpenGLExtraFunctions& Gl();

// The texture units that shaders read.
enum TextureUnit { kHeightsUnit, kCoverUnit, kReliefUnit, kNoiseUnit };

// A pair of shaders, each of which is given the frame's uniforms and the
// functions in program.cc.
class Program {
 public:
  Program(const char* vertex_shader, const char* fragment_shader);

  bool ok() const { return program_.isLinked(); }
  void Use(const Frame& frame);
  void Set(const char* name, float value) {
    program_.setUniformValue(name, value);
  }
  void Set(const char* name, glm::vec3 value) {
    program_.setUniformValue(name, value.x, value.y, value.z);
  }

 private:
  QOpenGLShaderProgram program_;
};

// Feeds an attribute from the bound buffer. With `bytes`, it is four of them as
// shares of 255, and otherwise `count` floats.
struct Attribute {
  GLuint location;
  int count;
  size_t offset;
  bool bytes = false;
};
void Feed(std::initializer_list<Attribute> attributes, size_t stride,
          bool per_instance, size_t first = 0);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_PROGRAM_H_
