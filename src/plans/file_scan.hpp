#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/type.hpp"
#include "expr/values/cast_options.hpp"

namespace ampsim::plans {

struct InputFile {
  std::string name;  // As the user gave it, for messages.
  std::string path;  // Absolute, and the same on every rank.
  uint64_t bytes = 0;
  // The AMPs, in order, whose share starts inside a quoted value.
  std::vector<uint32_t> quoted_starts;

  bool operator==(const InputFile&) const = default;
};

struct InputField {
  std::string name;
  Type type;
  bool nullable = true;
  expr::CastOptions conversion;
  std::optional<std::string> null_text;  // Stands for NULL, as an empty field does.

  bool operator==(const InputField&) const = default;
};

enum class DateOrder : uint8_t { Unknown, DayFirst, MonthFirst, YearFirst };
enum class DecimalMark : uint8_t { Unknown, Point, Comma };

// What the user says about spellings that have two meanings.
struct Notation {
  DateOrder date_order = DateOrder::Unknown;
  std::optional<uint32_t> first_year;  // Of the hundred that two digits can stand for.
  DecimalMark decimal_mark = DecimalMark::Unknown;

  bool operator==(const Notation&) const = default;
};

struct TextLayout {
  std::optional<char> delimiter;  // Without one, the top of each file shows it.
  bool quotes = true;             // Whether a double quote can enclose a value.
  bool header = true;
  bool verbatim = false;  // Text keeps its padding, and an apostrophe that guards a formula.
  uint64_t skipped_lines = 0;
  Notation notation;

  bool operator==(const TextLayout&) const = default;
};

enum class FileScanOutput : uint8_t {
  // The fields. A bad record fails the step.
  Rows,
  // The fields; the error code (NULL for a good record) and the name of the field at fault; the
  // record's text; and its offset in the files, as if they were laid end to end.
  RowsAndRejects,
  // The same, and then the error's message.
  RowsAndReasons,
  // A row for each share whose quotes matter: its file, its AMP, and whether it ends inside a
  // quoted value if it starts outside one, and if it starts inside one.
  QuoteSurvey,
};

// Delimited text. Each AMP reads the records that start in its equal share of each file's bytes.
struct FileScan {
  std::vector<InputFile> files;
  TextLayout layout;
  std::vector<InputField> fields;
  FileScanOutput output = FileScanOutput::Rows;
  std::vector<Type> types;  // Of the output.

  bool operator==(const FileScan&) const = default;
};

}  // namespace ampsim::plans
