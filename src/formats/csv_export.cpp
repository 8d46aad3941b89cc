#include "formats/csv_export.hpp"

#include "core/cancellation.hpp"
#include "core/files/database_files.hpp"
#include "formats/csv_writer.hpp"
#include "formats/replacing_file.hpp"

namespace ampsim::formats {

void export_csv(const ResultSet& result, const std::string& path, bool verbatim) {
  refuse_database_file(path);
  ReplacingFile file(path);
  write_csv(result, {.guard_formulas = !verbatim, .mark_null_rows = true},
            [&](std::string_view text) {
              check_cancelled();
              file.write(text);
            });
  file.commit();
}

}  // namespace ampsim::formats
