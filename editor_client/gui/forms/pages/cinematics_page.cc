#include <QElapsedTimer>
#include <QPushButton>
#include <QTimer>
#include <utility>

#include "common/camera_path.h"
#include "common/json/writer.h"
#include "editor_client/gui/forms/card_list.h"
#include "editor_client/gui/forms/catalogue.h"
#include "editor_client/gui/forms/pages/pages.h"
#include "editor_client/gui/shell/card.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/model/forms/defaults.h"

namespace retake::gui {
namespace {

constexpr double kSecondsBetweenKeys = 3;
constexpr int kPointsPerLeg = 16;

v1::Cinematic FlightNamed(const Form& form, const std::string& name) {
  const auto& all = form.scenario().cinematics();
  return all.contains(name) ? all.at(name) : v1::Cinematic();
}

model::Marks MarksOfFlight(const v1::Cinematic& flight) {
  model::Marks marks;
  model::Marks::Line path = {
      .points = {}, .colour = ink::kAccent, .on_ground = false};
  for (int i = 0; i < flight.keys_size(); ++i) {
    const v1::Cinematic::Key& key = flight.keys(i);
    for (int step = 0; i > 0 && step <= kPointsPerLeg; ++step) {
      const double time = std::lerp(flight.keys(i - 1).time(), key.time(),
                                    1.0 * step / kPointsPerLeg);
      path.points.push_back(model::PointOf(CameraAt(flight, time).position()));
    }
    marks.labels.push_back({model::PointOf(key.position()),
                            fmt::format("{} s", key.time()), ink::kAccent});
    marks.lines.push_back({.points = {model::PointOf(key.position()),
                                      model::PointOf(key.target())},
                           .colour = ink::kQuiet,
                           .width = 1,
                           .on_ground = false,
                           .dashed = true});
  }
  if (!path.points.empty()) marks.lines.push_back(std::move(path));
  return marks;
}

// Flies the camera along a cinematic, and otherwise draws its path for as long
// as the page is on show.
class PreviewButton : public QPushButton {
 public:
  PreviewButton(Form& form, std::string name)
      : form_(form), name_(std::move(name)) {
    setObjectName("cinematic preview");
    timer_.setInterval(16);
    connect(&timer_, &QTimer::timeout, this, [this] { Fly(); });
    connect(this, &QPushButton::clicked, this, [this] {
      clock_.start();
      SetFlying(!timer_.isActive());
    });
    form.editor.camera.moved.Subscribe(subscriptions_, [this] {
      if (timer_.isActive() && !steering_) SetFlying(false);
    });
    form.editor.interrupted.Subscribe(subscriptions_,
                                      [this] { SetFlying(false); });
    form.Watch(this, [this] { Show(); });
  }
  ~PreviewButton() override { form_.editor.marks.Clear("cinematic"); }

 private:
  void SetFlying(bool flying) {
    flying ? timer_.start() : timer_.stop();
    Show();
  }

  void Show() {
    flight_ = FlightNamed(form_, name_);
    if (flight_.keys_size() < 2) timer_.stop();
    setEnabled(flight_.keys_size() >= 2);
    setText(timer_.isActive() ? "Stop preview" : "Preview");
    if (timer_.isActive() || !form_.on_show || !form_.why_locked().empty()) {
      return form_.editor.marks.Clear("cinematic");
    }
    form_.editor.marks.Set("cinematic", MarksOfFlight(flight_));
  }

  void Fly() {
    const double seconds = clock_.elapsed() / 1000.0;
    steering_ = true;
    form_.editor.camera.Follow(CameraAt(flight_, seconds));
    steering_ = false;
    if (seconds >= LengthOf(flight_)) SetFlying(false);
  }

  Form& form_;
  std::string name_;
  v1::Cinematic flight_;
  QTimer timer_;
  QElapsedTimer clock_;
  bool steering_ = false;
  model::Subscriptions subscriptions_;
};

void AddKeyButtons(Form& form, const std::string& name, Fold& card,
                   const std::string& path) {
  const auto time = [&form, path] {
    return form.At(path + ".time").toDouble();
  };
  card.AddButton(
      IconButton(shapes::kEye, "Go to this key", [&form, name, time] {
        form.editor.camera.Follow(CameraAt(FlightNamed(form, name), time()));
      }));
  card.AddButton(ForEditing(
      form, IconButton(
                "<path d='M3 7h12v10H3zM15 11l6-3v8l-6-3'/>",
                "Take this key from the view", [&form, name, path, time] {
                  form.Change("Move a key of " + name, [&form, path, time] {
                    return model::Edits{model::SetEdit(
                        path, ToJson(model::KeyFromView(form.editor, time())))};
                  });
                })));
}

void AddCinematic(Form& form, Rows& rows, const std::string& path) {
  const std::string name = path.substr(path.find('.') + 1);
  const auto add_key = [&form, name, path] {
    form.Change("Add a key to " + name, [&form, name, path,
                                         key = model::KeyFromView(
                                             form.editor, 0)]() mutable {
      const v1::Cinematic flight = FlightNamed(form, name);
      if (!flight.keys().empty())
        key.set_time(LengthOf(flight) + kSecondsBetweenKeys);
      return model::Edits{model::SetEdit(
          fmt::format("{}.keys.{}", path, flight.keys_size()), ToJson(key))};
    });
  };
  rows.Add("",
           {ForEditing(form, TextButton("Add key from the view", add_key)),
            new PreviewButton(form, name)},
           2);
  rows.Add(Heading("Keys"));
  AddCardList(form, rows, path + ".keys",
              *v1::Cinematic::descriptor()->FindFieldByName("keys"),
              std::bind_front(AddKeyButtons, std::ref(form), name));
}

}  // namespace

void AddCinematicsPage(Form& form, Rows& rows) {
  AddCatalogue(form, rows,
               {"cinematics", v1::REFERENT_CINEMATIC,
                "A cinematic flies the camera when a trigger plays it. Set up "
                "its first view, then add one with +.",
                [&form](const std::string& /*name*/) {
                  v1::Cinematic flight;
                  *flight.add_keys() = model::KeyFromView(form.editor, 0);
                  return ToJson(flight);
                },
                std::bind_front(AddCinematic, std::ref(form))});
}

}  // namespace retake::gui
