#include "bteq/report_layout.hpp"

#include <array>
#include <ctime>
#include <ostream>

#include "bteq/words.hpp"

namespace ampsim::bteq {
namespace {

constexpr uint64_t kMaxSeparatorWidth = 254;

std::string read_separator(Words& words) {
  if (words.at_end()) return formats::TableStyle().separator;
  std::string separator = words.at_number()
                              ? std::string(std::min(words.number(), kMaxSeparatorWidth), ' ')
                              : words.text();
  words.accept("ALL");
  return separator;
}

// Zero and * both lift the limit.
uint64_t read_row_limit(Words& words) {
  const uint64_t limit = words.at_end() || words.accept("*") ? 0 : words.number();
  words.accept("*");
  return limit == 0 ? UINT64_MAX : limit;
}

// [ON | OFF] [ALL | column numbers]. Whichever columns are named, the choice holds for all.
bool read_column_switch(Words& words) {
  const bool off = words.accept("OFF");
  if (!off) words.accept("ON");
  words.accept("ALL");
  while (words.at_number()) {
    words.number();
    words.accept(",");
  }
  return !off;
}

std::string local_time(const char* pattern) {
  const std::time_t now = std::time(nullptr);
  std::array<char, 16> text{};
  return {text.data(), std::strftime(text.data(), text.size(), pattern, std::localtime(&now))};
}

void write_banner(std::string text, std::ostream& out) {
  if (text.empty()) return;
  replace_all(text, "&DATE", local_time("%F"));
  replace_all(text, "&TIME", local_time("%R"));
  replace_all(text, "&PAGE", "1");
  out << text << '\n';
}

}  // namespace

bool ReportLayout::set_option(std::string_view option, Words& words) {
  if (option == "SEPARATOR") {
    style_.separator = read_separator(words);
  } else if (option == "NULL") {
    words.accept("AS");
    style_.null_text = words.text();
  } else if (option == "TITLEDASHES") {
    style_.title_dashes = read_column_switch(words);
  } else if (option == "SIDETITLES") {
    style_.side_titles = read_column_switch(words);
  } else if (option == "FOLDLINE") {
    folds_lines_ = read_column_switch(words);
  } else if (option == "RETLIMIT") {
    style_.row_limit = read_row_limit(words);
  } else if (option == "HEADING" || option == "RTITLE") {
    heading_ = words.message();
  } else if (option == "FOOTING") {
    footing_ = words.message();
  } else if (option == "DEFAULTS") {
    *this = {};
  } else {
    return false;
  }
  return true;
}

void ReportLayout::write(const ResultSet& result, std::ostream& out) const {
  formats::TableStyle style = style_;
  if (folds_lines_) style.separator = "\n";
  write_banner(heading_, out);
  formats::write_table(result, style, out);
  write_banner(footing_, out);
}

}  // namespace ampsim::bteq
