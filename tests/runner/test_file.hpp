#pragma once

#include <optional>
#include <string>
#include <vector>

// Files in sqllogictest format: the project's own, which tests/README.md describes, and SQLite's.
namespace ampsim::tests {

struct Record {
  size_t line = 0;
  std::vector<std::string> header;  // The words of its first line: "query", "II", "rowsort".
  std::string sql;
  std::vector<std::string> expected;  // The lines after "----".

  std::string word(size_t index) const { return index < header.size() ? header[index] : ""; }
  // The header from that word on.
  std::string words_from(size_t index) const;
};

// Reads plain or gzipped text, up to any `halt`. Records meant for other engines are left out:
// every `onlyif`, and `skipif postgresql`, whose dialect is the nearest to Teradata's.
std::vector<Record> read_records(const std::string& path);

}  // namespace ampsim::tests
