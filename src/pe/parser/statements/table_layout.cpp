#include "core/text.hpp"
#include "pe/parser/statements/rules.hpp"

// How a table is stored: the options before its columns, and the indexes and partitioning after.
namespace ampsim::pe::parser {
namespace {

bool accept_journal(Cursor& cursor, Warnings& warnings) {
  if (cursor.accept_any({"WITH JOURNAL TABLE =", "DEFAULT JOURNAL TABLE ="})) {
    cursor.expect_object_name("a journal table's name");
    return true;
  }
  const size_t start = cursor.position();
  const bool is_off = cursor.accept("NO");
  cursor.accept_any({"DUAL", "LOCAL", "NOT LOCAL"});
  cursor.accept_any({"BEFORE", "AFTER"});
  if (!cursor.accept("JOURNAL")) {
    cursor.rewind(start);
    return false;
  }
  if (!is_off) warn_not_modelled(warnings, "JOURNAL", "no images of changed rows are written");
  return true;
}

bool accept_block_option(Cursor& cursor, Warnings& warnings) {
  if (cursor.accept_any({"DEFAULT MERGEBLOCKRATIO", "NO MERGEBLOCKRATIO", "DEFAULT FREESPACE",
                         "DEFAULT DATABLOCKSIZE"})) {
    return true;
  }
  if (cursor.accept_any({"MERGEBLOCKRATIO =", "FREESPACE ="})) {
    cursor.expect_integer("a percentage");
    cursor.accept("PERCENT");
  } else if (cursor.at("DATABLOCKSIZE") || cursor.at("DATABLOCKSIZE", 1)) {
    if (!cursor.accept_any({"MINIMUM DATABLOCKSIZE", "MAXIMUM DATABLOCKSIZE", "MIN DATABLOCKSIZE",
                            "MAX DATABLOCKSIZE"})) {
      cursor.expect("DATABLOCKSIZE =");
      cursor.expect_integer("a size");
      cursor.accept_any({"BYTES", "KBYTES", "KILOBYTES"});
    }
    warn_not_modelled(warnings, "DATABLOCKSIZE", "I/O is counted in blocks of 32 KiB");
  } else if (cursor.accept_any({"BLOCKCOMPRESSION =", "BLOCKCOMPRESSIONALGORITHM =",
                                "BLOCKCOMPRESSIONLEVEL ="})) {
    if (!cursor.at_any({"DEFAULT", "NEVER"})) {
      warn_not_modelled(warnings, "BLOCKCOMPRESSION", "I/O and space are counted without it");
    }
    cursor.next();
    if (cursor.at("( MANUAL") || cursor.at("( AUTOTEMP")) skip_parentheses(cursor);
  } else {
    return false;
  }
  return true;
}

bool accept_other_option(Cursor& cursor, Warnings& warnings) {
  if (cursor.at("QUEUE")) cursor.refuse("A queue table", "Use a table with a TIMESTAMP column.");
  if (cursor.accept_any({"FALLBACK PROTECTION", "FALLBACK"})) {
    warn_not_modelled(warnings, "FALLBACK", "no second copy of a row is written or counted");
  } else if (cursor.accept("CHECKSUM =")) {
    if (!cursor.accept_any({"DEFAULT", "ON", "OFF", "ALL", "NONE", "LOW", "MEDIUM", "HIGH"})) {
      cursor.fail_expected("DEFAULT, ON or OFF");
    }
  } else if (cursor.accept("MAP =")) {
    cursor.expect_name("a map's name");
    if (cursor.accept("COLOCATE USING")) {
      cursor.expect_name("a colocation name");
      warn_not_modelled(warnings, "A sparse map", "the table is spread over all AMPs");
    }
  } else if (cursor.accept_any({"WITH ISOLATED LOADING", "WITH CONCURRENT ISOLATED LOADING",
                                "WITH NO CONCURRENT ISOLATED LOADING"})) {
    cursor.accept_any({"FOR ALL", "FOR INSERT", "FOR NONE"});
    warn_not_modelled(warnings, "ISOLATED LOADING", "rows are not versioned");
  } else {
    return cursor.accept_any(
        {"NO FALLBACK PROTECTION", "NO FALLBACK", "LOG", "NO LOG", "WITH NO ISOLATED LOADING"});
  }
  return true;
}

void skip_column_partitioning(Cursor& cursor, Warnings& warnings) {
  do {
    if (cursor.at("(")) skip_parentheses(cursor);
  } while (cursor.accept_any({"NO AUTO COMPRESS", "AUTO COMPRESS", "ALL BUT"}));
  warn_not_modelled(warnings, "PARTITION BY COLUMN", "a scan is counted as reading whole rows");
}

bool accept_primary_index(Cursor& cursor, syntax::TableLayout& layout) {
  if (cursor.at("PRIMARY AMP")) cursor.refuse("PRIMARY AMP INDEX", "Use PRIMARY INDEX.");
  if (cursor.at("PRIMARY TIME")) {
    cursor.refuse("PRIMARY TIME INDEX", "Use PRIMARY INDEX with PARTITION BY RANGE_N.");
  }
  if (!cursor.at_any({"PRIMARY INDEX", "UNIQUE PRIMARY INDEX", "NO PRIMARY INDEX"})) return false;
  if (layout.primary_index) cursor.fail_here(ErrorCode::Syntax, "A table has one primary index.");
  layout.primary_index.emplace();
  if (cursor.accept("NO PRIMARY INDEX")) return true;
  const bool unique = cursor.accept("UNIQUE");
  cursor.expect("PRIMARY INDEX");
  layout.primary_index = parse_index(cursor);
  layout.primary_index->unique = unique;
  if (layout.primary_index->columns.empty()) cursor.expect("(");
  return true;
}

bool accept_layout_clause(Cursor& cursor, syntax::TableLayout& layout, Warnings& warnings) {
  if (cursor.at_any({"INDEX", "UNIQUE INDEX"})) {
    const bool unique = cursor.accept("UNIQUE");
    cursor.expect("INDEX");
    layout.secondary_indexes.push_back(parse_index(cursor));
    layout.secondary_indexes.back().unique = unique;
    if (layout.secondary_indexes.back().columns.empty()) cursor.expect("(");
  } else if (!layout.partitioning && cursor.accept("PARTITION BY")) {
    layout.partitioning = parse_partitioning(cursor, warnings);
  } else if (cursor.accept("ON COMMIT")) {
    layout.preserve_rows = cursor.accept("PRESERVE ROWS");
    if (!*layout.preserve_rows && !cursor.accept("DELETE ROWS")) {
      cursor.fail_expected("PRESERVE ROWS or DELETE ROWS");
    }
  } else if (cursor.at("WITH SYSTEM VERSIONING")) {
    cursor.refuse("A temporal table", "Keep each period in two TIMESTAMP columns.");
  } else {
    const size_t start = cursor.position();
    if (!accept_primary_index(cursor, layout)) return false;
    layout.primary_index_span = cursor.span_since(start);
  }
  return true;
}

}  // namespace

std::optional<std::string> accept_table_option(Cursor& cursor, Warnings& warnings) {
  const size_t start = cursor.position();
  if (!accept_journal(cursor, warnings) && !accept_other_option(cursor, warnings) &&
      !accept_block_option(cursor, warnings)) {
    return std::nullopt;
  }
  return to_upper(cursor.text_since(start));
}

std::vector<std::string> parse_table_options(Cursor& cursor, Warnings& warnings) {
  std::vector<std::string> options;
  while (cursor.accept(",")) {
    std::optional<std::string> option = accept_table_option(cursor, warnings);
    if (!option) cursor.fail_expected("a table option, such as NO FALLBACK");
    options.push_back(std::move(*option));
  }
  return options;
}

std::vector<std::string> parse_partitioning(Cursor& cursor, Warnings& warnings) {
  std::vector<std::string> levels;
  const bool is_list = cursor.at_any({"( RANGE_N", "( CASE_N", "( COLUMN"}) && cursor.accept("(");
  do {
    if (cursor.accept("COLUMN")) {
      skip_column_partitioning(cursor, warnings);
    } else {
      const size_t start = cursor.position();
      parse_value(cursor);
      levels.emplace_back(cursor.text_since(start));
    }
    if (cursor.accept("ADD")) cursor.expect_integer("a number of partitions");
  } while (is_list && cursor.accept(","));
  if (is_list) cursor.expect(")");
  return levels;
}

std::vector<std::string> parse_index_columns(Cursor& cursor) {
  std::vector<std::string> columns;
  cursor.expect("(");
  do {
    columns.push_back(cursor.expect_name("a column name"));
    cursor.accept_any({"ASC", "DESC"});
  } while (cursor.accept(","));
  cursor.expect(")");
  return columns;
}

syntax::IndexDefinition parse_index(Cursor& cursor) {
  syntax::IndexDefinition index;
  if (cursor.at_name()) index.name = cursor.expect_name("an index name");
  cursor.accept("ALL");
  if (index.name.empty() || cursor.at("(")) index.columns = parse_index_columns(cursor);
  if (cursor.accept("ORDER BY")) {
    cursor.accept_any({"VALUES", "HASH"});
    if (cursor.at("(")) parse_index_columns(cursor);
  }
  cursor.accept_any({"WITH LOAD IDENTITY", "WITH NO LOAD IDENTITY"});
  return index;
}

syntax::TableLayout parse_table_layout(Cursor& cursor, Warnings& warnings) {
  syntax::TableLayout layout;
  for (;;) {
    const bool has_comma = cursor.accept(",");
    if (accept_layout_clause(cursor, layout, warnings)) continue;
    if (has_comma) cursor.fail_expected("an index or PARTITION BY");
    return layout;
  }
}

}  // namespace ampsim::pe::parser
