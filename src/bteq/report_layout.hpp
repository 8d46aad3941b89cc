#pragma once

#include "formats/result_writer.hpp"

namespace ampsim::bteq {

class Words;

// How results look as tables, on the screen or in the file of .EXPORT. A report is one long page.
class ReportLayout {
 public:
  // Reads the rest of a .SET command. False if the option is not one of the layout's.
  bool set_option(std::string_view option, Words& words);

  void write(const ResultSet& result, std::ostream& out) const;

 private:
  formats::TableStyle style_;
  bool folds_lines_ = false;
  std::string heading_;
  std::string footing_;
};

}  // namespace ampsim::bteq
