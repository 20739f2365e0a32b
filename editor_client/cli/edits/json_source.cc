#include "editor_client/cli/edits/json_source.h"

#include <set>
#include <sstream>
#include <utility>

#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::cli {
namespace {

// Finds out what the tree that the parser builds no longer says.
class JsonScanner : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit JsonScanner(const std::string& text) : text_(text), input_(text) {}

  absl::StatusOr<std::vector<size_t>> Run() {
    if (nlohmann::json::sax_parse(input_, this)) return std::move(lines_);
    return At(fmt::format("line {}", Line()), error_);
  }

  bool null() override { return Value(); }
  bool boolean(bool /*value*/) override { return Value(); }
  bool number_integer(int64_t /*value*/) override { return Value(); }
  bool number_unsigned(uint64_t /*value*/) override { return Value(); }
  bool number_float(double /*value*/, const std::string& /*text*/) override {
    return Value();
  }
  bool string(std::string& /*value*/) override { return Value(); }
  bool binary(binary_t& /*value*/) override { return Value(); }
  bool start_object(size_t /*size*/) override { return Enter(false); }
  bool start_array(size_t /*size*/) override { return Enter(true); }
  bool end_object() override { return Leave(); }
  bool end_array() override { return Leave(); }

  bool key(std::string& name) override {
    return open_.back().keys.insert(name).second ||
           Fail(BadInput("{} is given twice", Quoted(name)));
  }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::detail::exception& error) override {
    const std::string_view what = error.what();
    if (what.find("unexpected end of input") != std::string_view::npos)
      return Fail(BadInput("the JSON ends too early; is it cut off?"));
    const size_t dash = what.find(" - ");
    const size_t start =
        dash != std::string_view::npos ? dash + 3 : what.find(' ') + 1;
    return Fail(
        BadInput("not valid JSON: {}", Printable(what.substr(start, 160))));
  }

 private:
  struct Level {
    bool is_list;
    std::set<std::string> keys = {};
  };

  // Of the last character read.
  size_t Line() {
    const std::streamoff read =
        input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    for (; counted_ + 1 < read; ++counted_)
      line_ += text_[counted_] == '\n' ? 1 : 0;
    return line_;
  }

  bool Value() {
    const size_t depth = !open_.empty() && open_.front().is_list ? 1 : 2;
    if (open_.size() == depth && open_.back().is_list) lines_.push_back(Line());
    // Each takes many times the memory of its text.
    return ++values_ <= kMaxReplayParts ||
           Fail(BadInput("more than the limit of {} values", kMaxReplayParts));
  }

  bool Enter(bool is_list) {
    if (!Value()) return false;
    open_.push_back({is_list});
    return open_.size() <= kMaxNesting ||
           Fail(BadInput("nested deeper than the limit of {}", kMaxNesting));
  }

  bool Leave() {
    open_.pop_back();
    return true;
  }

  bool Fail(absl::Status error) {
    error_ = std::move(error);
    return false;
  }

  const std::string& text_;
  std::istringstream input_;
  std::streamoff counted_ = 0;
  size_t line_ = 1;
  size_t values_ = 0;
  std::vector<Level> open_;
  std::vector<size_t> lines_;
  absl::Status error_;
};

}  // namespace

absl::StatusOr<JsonSource> ParseJsonSource(const std::string& text) {
  ASSIGN_OR_RETURN(std::vector<size_t> lines, JsonScanner(text).Run());
  return JsonSource{nlohmann::json::parse(text), std::move(lines)};
}

}  // namespace retake::cli
