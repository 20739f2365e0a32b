#include "editor_client/cli/output/table.h"

#include <fmt/format.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "common/text.h"
#include "editor_client/cli/output/terminal.h"

namespace retake::cli {
namespace {

size_t CharacterCount(const std::string& utf8) {
  return std::ranges::count_if(utf8,
                               [](char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

Table::Table(std::vector<Column> columns)
    : columns_(std::move(columns)), rows_(1) {
  for (const Column& column : columns_) rows_.front().push_back(column.heading);
}

void Table::AddRow(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = Printable(cell);
  rows_.push_back(std::move(cells));
}

std::string Table::ToString() const {
  std::vector<size_t> widths(columns_.size());
  for (const auto& row : rows_) {
    for (size_t i = 0; i < widths.size(); ++i)
      widths[i] = std::max(widths[i], CharacterCount(row[i]));
  }
  std::string text;
  for (const auto& row : rows_) {
    std::string line;
    for (size_t i = 0; i < widths.size(); ++i) {
      line += columns_[i].numeric ? fmt::format("{:>{}}  ", row[i], widths[i])
                                  : fmt::format("{:<{}}  ", row[i], widths[i]);
    }
    absl::StripTrailingAsciiWhitespace(&line);
    text += text.empty() ? Inked(Ink::kBold, line) : line;
    text += '\n';
  }
  return text;
}

}  // namespace retake::cli
