#ifndef EDITOR_CLIENT_CLI_OUTPUT_TABLE_H_
#define EDITOR_CLIENT_CLI_OUTPUT_TABLE_H_

#include <string>
#include <vector>

namespace retake::cli {

// Text in aligned columns. Cells may hold anything: they are made printable.
class Table {
 public:
  struct Column {
    std::string heading;
    bool numeric = false;
  };

  explicit Table(std::vector<Column> columns);

  // One cell for each column.
  void AddRow(std::vector<std::string> cells);
  std::string ToString() const;

 private:
  std::vector<Column> columns_;
  // The headings come first.
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_OUTPUT_TABLE_H_
