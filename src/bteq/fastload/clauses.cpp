#include "bteq/fastload/clauses.hpp"

#include "core/text.hpp"
#include "pe/parser/grammar.hpp"

namespace ampsim::bteq {
namespace {

using pe::parser::Cursor;
using pe::parser::TokenKind;

// FastLoad takes either kind of quotes around a text.
bool at_text(const Cursor& cursor) {
  return cursor.peek().kind == TokenKind::String || cursor.peek().kind == TokenKind::QuotedName;
}

char parse_delimiter(Cursor& cursor) {
  const std::string& text = cursor.peek().text;
  const bool is_tab = text == "\\t" || same_name(text, "TAB");
  if (!is_tab && text.size() != 1) {
    cursor.refuse("A delimiter that is not one ASCII character", "Convert the file first.");
  }
  const char delimiter = is_tab ? '\t' : text.front();
  cursor.next();
  return delimiter;
}

std::string parse_table_name(Cursor& cursor) {
  const size_t start = cursor.position();
  cursor.expect_object_name("a table name");
  return std::string(cursor.text_since(start));
}

// The column's type governs the conversion, so of a value's phrases only FORMAT has a say.
pe::InsertedField parse_inserted_field(Cursor& cursor) {
  if (!cursor.accept(":")) {
    cursor.refuse("A FastLoad value other than a :field",
                  "Give the column a DEFAULT, or load a staging table and INSERT ... SELECT.");
  }
  pe::InsertedField value{.field = cursor.expect_name("a field's name")};
  while (cursor.accept("(")) {
    do {
      if (cursor.accept("FORMAT")) {
        value.format = cursor.expect_string("a format");
      } else {
        pe::parser::parse_type(cursor);
      }
    } while (cursor.accept(",") || cursor.at("FORMAT"));
    cursor.expect(")");
  }
  return value;
}

// The table's name alone, since its database may be given once and implied once.
std::string parse_insert_target(Cursor& cursor) {
  std::string name = cursor.expect_name("a table name");
  if (!cursor.at(". *") && cursor.accept(".")) name = cursor.expect_name("a table name");
  return name;
}

}  // namespace

uint64_t parse_first_record(Cursor& cursor) {
  const uint64_t first = cursor.at("THRU") ? 1 : cursor.expect_integer("a record number");
  if (cursor.at("THRU")) cursor.refuse("RECORD ... THRU", "Cut the file short, with head -n.");
  return std::max<uint64_t>(first, 1);
}

void parse_record_format(Cursor& cursor, plans::TextLayout& layout) {
  if (!cursor.accept("VARTEXT")) {
    cursor.refuse("A record format other than VARTEXT", "Load delimited text.");
  }
  layout.delimiter = '|';
  layout.quotes = false;
  layout.verbatim = true;
  cursor.accept("DELIMITER");
  if (at_text(cursor) || cursor.at("TAB")) layout.delimiter = parse_delimiter(cursor);
  while (!cursor.at(";") && !cursor.at_end()) {
    if (cursor.accept_any({"QUOTE YES", "QUOTE OPTIONAL"})) {
      layout.quotes = true;
      if (at_text(cursor) && cursor.next().text != "\"") {
        cursor.refuse("A quote character other than \"", "Convert the file first.");
      }
    } else if (cursor.at("TRIM") && !cursor.at("TRIM NONE")) {
      cursor.refuse("The TRIM option", "Load a staging table, and TRIM in an INSERT ... SELECT.");
    } else if (!cursor.accept_any({"QUOTE NO", "TRIM NONE", "DISPLAY_ERRORS", "NOSTOP"})) {
      cursor.fail_expected("QUOTE, DISPLAY_ERRORS, NOSTOP or ';'");
    }
  }
}

pe::DefinedField parse_defined_field(Cursor& cursor) {
  pe::DefinedField field{.name = cursor.expect_name("a field's name, or FILE=")};
  cursor.expect("(");
  if (pe::parser::parse_type(cursor).id != TypeId::VarChar) {
    cursor.fail_here(ErrorCode::Syntax, "Every field of a VARTEXT record must be a VARCHAR.");
  }
  cursor.accept(",");
  if (cursor.accept("NULLIF")) {
    cursor.accept("=");
    if (!at_text(cursor) && cursor.peek().kind != TokenKind::Number)
      cursor.fail_expected("a value");
    field.null_text = cursor.next().text;
  }
  cursor.expect(")");
  return field;
}

std::string take_file_name(std::string_view& text) {
  const bool quoted = text.starts_with('"') || text.starts_with('\'');
  const size_t end =
      std::min(text.size(), quoted ? text.find(text.front(), 1) : text.find_first_of(";\r\n"));
  const std::string name(quoted ? text.substr(1, end - 1)
                                : trim_trailing_blanks(text.substr(0, end)));
  text.remove_prefix(std::min(text.size(), end + (quoted ? 1 : 0)));
  return name;
}

void parse_load_tables(Cursor& cursor, pe::LoadRequest& load) {
  load.table = parse_table_name(cursor);
  cursor.expect("ERRORFILES");
  load.fastload_options.conversion_errors = parse_table_name(cursor);
  cursor.expect(",");
  load.fastload_options.uniqueness_errors = parse_table_name(cursor);
  // A load is one statement, so there is nothing to restart from.
  if (cursor.accept("CHECKPOINT") && !cursor.at(";")) cursor.expect_integer("a number of rows");
  if (cursor.at_any({"INDICATORS", "NODROP"})) {
    cursor.refuse(to_upper(cursor.peek().text), "Leave it out.");
  }
}

void parse_insert(Cursor& cursor, const std::string& target, pe::FastLoadOptions& options) {
  cursor.accept("INTO");
  Cursor begun(target);
  if (!same_name(parse_insert_target(cursor), parse_insert_target(begun))) {
    cursor.fail_here(ErrorCode::Syntax,
                     fmt::format("BEGIN LOADING named {}, not this table.", target));
  }
  options.columns.clear();
  options.values.clear();
  if (cursor.accept(". *")) {
    for (const pe::DefinedField& field : options.fields) options.values.push_back({field.name});
    return;
  }
  if (cursor.at("(") && !cursor.at(":", 1)) options.columns = cursor.expect_name_list("a column");
  cursor.accept("VALUES");
  cursor.expect("(");
  do {
    options.values.push_back(parse_inserted_field(cursor));
  } while (cursor.accept(","));
  cursor.expect(")");
}

}  // namespace ampsim::bteq
