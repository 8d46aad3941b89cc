#include "pe/load/load.hpp"

#include <filesystem>

#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/statements.hpp"
#include "core/text.hpp"
#include "formats/csv_export.hpp"

namespace ampsim::cli {
namespace {

namespace fs = std::filesystem;

char delimiter_named(const std::string& text) {
  if (text == "\\t" || text == "tab") return '\t';
  if (text.size() != 1) fail(ErrorCode::BadSetting, "give one ASCII character, or 'tab'");
  return text.front();
}

plans::DateOrder date_order_named(const std::string& text) {
  if (same_name(text, "dmy")) return plans::DateOrder::DayFirst;
  if (same_name(text, "mdy")) return plans::DateOrder::MonthFirst;
  if (!same_name(text, "ymd")) fail(ErrorCode::BadSetting, "give dmy, mdy or ymd");
  return plans::DateOrder::YearFirst;
}

plans::DecimalMark decimal_mark_named(const std::string& text) {
  if (text == "comma" || text == ",") return plans::DecimalMark::Comma;
  if (text != "point" && text != ".") fail(ErrorCode::BadSetting, "give point or comma");
  return plans::DecimalMark::Point;
}

// In the current folder, since the input's may be shared or read-only.
std::string unused_rejects_path(const std::string& input) {
  const std::string stem = input == "-" ? "stdin" : fs::path(input).stem().string();
  std::string path = stem + ".rejects.csv";
  for (int number = 2; fs::exists(fs::symlink_status(path)); ++number) {
    path = fmt::format("{}.rejects.{}.csv", stem, number);
  }
  return path;
}

class LoadCommand : public JobCommand {
  Help help() const override {
    return {"load",
            "Loads delimited text, all or nothing",
            {{"Load two CSV files with headers, on four ranks",
              "mpirun -np 4 ampsim load sale january.csv february.csv --db shop"},
             {"Load a file of TPC-H's kind",
              "ampsim load orders orders.tbl --delimiter '|' --no-header --db tpch"},
             {"Load a German spreadsheet's CSV, and set aside up to 10 bad lines",
              "ampsim load sale umsatz.csv --encoding WINDOWS-1252 --decimal-mark comma "
              "--date-order dmy --max-errors 10 --db shop"}}};
  }

  void declare(Arguments& arguments) override {
    arguments.required("TABLE", "An existing table", into(load_.table));
    arguments.required("FILE...", "Delimited text, plain or gzip", into(load_.files));
    declare_layout(arguments, load_.layout);
    declare_notation(arguments, load_.layout.notation);
    arguments.optional("--encoding NAME", "Such as WINDOWS-1252 or UTF-16 (default: UTF-8)",
                       into(load_.encoding));
    arguments.optional("--max-errors N", "Leaves out up to N bad records, and lists them in a file",
                       [this](const std::string& text) {
                         load_.tolerance.most_errors = whole_number(text, 0, INT32_MAX);
                       });
    arguments.optional("--rejects FILE",
                       "That file, replaced if it exists (default: a new NAME.rejects.csv)",
                       into(rejects_));
    arguments.flag("--fastload",
                   "As FastLoad: duplicate rows are dropped, bad ones go to error tables",
                   load_.fastload);
    options_.declare(arguments);
  }

  static void declare_layout(Arguments& arguments, plans::TextLayout& layout) {
    arguments.optional("--delimiter C",
                       "One character, or 'tab' (default: whichever of , ; tab | the file has)",
                       [&](const std::string& text) { layout.delimiter = delimiter_named(text); });
    arguments.flag("--no-header", "The first line is data", layout.header, false);
    arguments.optional(
        "--skip N", "Leaves out the first N lines of each file",
        [&](const std::string& text) { layout.skipped_lines = whole_number(text, 0, INT64_MAX); });
    arguments.flag("--verbatim", "Keeps the padding of text, and an apostrophe before a formula",
                   layout.verbatim);
  }

  static void declare_notation(Arguments& arguments, plans::Notation& notation) {
    arguments.optional(
        "--date-order ORDER", "dmy, mdy or ymd, for dates such as 03/04/2024",
        [&](const std::string& text) { notation.date_order = date_order_named(text); });
    arguments.optional(
        "--first-year YEAR", "Years of two digits are the hundred from this one on",
        [&](const std::string& text) { notation.first_year = whole_number(text, 1, 9900); });
    arguments.optional(
        "--decimal-mark MARK", "point or comma, for numbers such as 1,234",
        [&](const std::string& text) { notation.decimal_mark = decimal_mark_named(text); });
  }

  void check_rejects() const {
    if (load_.fastload && load_.tolerance.most_errors > 0) {
      fail(ErrorCode::BadSetting,
           "--fastload keeps bad records in its error tables, and takes no --max-errors.");
    }
    if (!rejects_) return;
    if (load_.tolerance.most_errors == 0) {
      fail(ErrorCode::BadSetting, "--rejects needs --max-errors, with a number above 0.");
    }
    for (const std::string& input : load_.files) {
      if (std::error_code absent; fs::equivalent(input, *rejects_, absent)) {
        fail(ErrorCode::BadSetting, "--rejects would replace {}, which is being loaded.", input);
      }
    }
  }

  int lead(pe::Dispatcher& dispatcher) override {
    check_rejects();
    load_.tolerance.keep_rejects = [this](const ResultSet& rejects) {
      std::string path = rejects_ ? *rejects_ : unused_rejects_path(load_.files.front());
      formats::export_csv(rejects, path, false);
      return path;
    };
    pe::Session session = options_.open(dispatcher);
    return print_outcome(pe::load_files(session, load_), options_.format);
  }

  pe::LoadRequest load_;
  std::optional<std::string> rejects_;
  SessionOptions options_;
};

}  // namespace

CommandPointer load_command() {
  return std::make_unique<LoadCommand>();
}

}  // namespace ampsim::cli
