#include "tests/benchmarks/seek_plot.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <string_view>

namespace retake::benchmarks {
namespace {

constexpr double kLeft = 64;
constexpr double kRight = 560;
constexpr double kBottom = 340;
constexpr double kDecade = 60;

double PlotY(double milliseconds) {
  return kBottom - kDecade * std::log10(milliseconds);
}

std::string Duration(double milliseconds) {
  return milliseconds >= 1000 ? fmt::format("{:.3g} s", milliseconds / 1000)
                              : fmt::format("{:.3g} ms", milliseconds);
}

std::string Label(double x, double y, std::string_view anchor,
                  std::string_view colour, std::string_view text) {
  return fmt::format(
      "<text x='{:.0f}' y='{:.0f}' text-anchor='{}' fill='{}'>{}</text>\n", x,
      y + 4, anchor, colour, text);
}

class Plot {
 public:
  explicit Plot(std::span<const SeekTimes> lengths) : lengths_(lengths) {}

  std::string Axes() const {
    std::string svg;
    for (int decade = 0; decade < 6; ++decade) {
      const double time = std::pow(10, decade);
      svg += fmt::format("<path d='M{} {:.0f}H{}' stroke='#e2e5e9'/>\n", kLeft,
                         PlotY(time), kRight);
      svg += Label(kLeft - 8, PlotY(time), "end", "#555", Duration(time));
    }
    for (const SeekTimes& length : lengths_) {
      svg += Label(X(length), kBottom + 16, "middle", "#555",
                   fmt::format("{}", length.minutes));
    }
    return svg + Label((kLeft + kRight) / 2, kBottom + 38, "middle", "#222",
                       "Length of the take, in minutes");
  }

  // Curves come from the top down, and their labels keep clear of each other.
  std::string Curve(std::string_view name, std::string_view colour,
                    const std::function<double(const SeekTimes&)>& value) {
    std::string points;
    std::string dots;
    for (const SeekTimes& length : lengths_) {
      const double y = PlotY(value(length));
      points += fmt::format("{:.1f},{:.1f} ", X(length), y);
      dots += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3' fill='{}'/>\n",
                          X(length), y, colour);
    }
    const double last = value(lengths_.back());
    label_y_ = std::max(label_y_ + 16, PlotY(last) - 6);
    return fmt::format(
               "<polyline points='{}' fill='none' stroke='{}' "
               "stroke-width='2'/>\n",
               points, colour) +
           dots +
           Label(kRight + 12, label_y_, "start", colour,
                 fmt::format("{}: {}", name, Duration(last)));
  }

 private:
  double X(const SeekTimes& length) const {
    return kLeft + (kRight - kLeft) * length.minutes / lengths_.back().minutes;
  }

  std::span<const SeekTimes> lengths_;
  double label_y_ = 0;
};

}  // namespace

std::string PlotSeeks(std::span<const SeekTimes> lengths, double floor) {
  Plot plot(lengths);
  std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 740 392' "
      "width='740' font-family='sans-serif' font-size='13'>\n"
      "<rect width='740' height='392' fill='white'/>\n";
  svg += Label(kLeft, 16, "start", "#222", "Time to show a tick (logarithmic)");
  svg += plot.Axes();
  svg += plot.Curve("Cold replay", "#b5401f", &SeekTimes::cold_replay);
  svg += plot.Curve("Seek, p99", "#1f5fb5", &SeekTimes::p99);
  svg += plot.Curve("Seek, median", "#1b7f4b", &SeekTimes::median);
  svg +=
      plot.Curve("Floor", "#777", [floor](const SeekTimes&) { return floor; });
  return svg + "</svg>\n";
}

}  // namespace retake::benchmarks
