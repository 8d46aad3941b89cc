#pragma once

#include "formats/row_printer.hpp"

namespace ampsim::formats {

struct CsvStyle {
  bool guard_formulas = true;
  // Ends a row that is all NULLs with a delimiter, which tells `load` that it is no blank line.
  bool mark_null_rows = false;
};

// A header, then the rows. NULL is an empty field, and empty text is "".
void write_csv(const ResultSet& result, const CsvStyle& style, const TextSink& sink);

}  // namespace ampsim::formats
