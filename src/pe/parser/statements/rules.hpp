#pragma once

#include "pe/parser/grammar.hpp"
#include "pe/parser/statements/statement_syntax.hpp"

// The rules behind parse_statement. One that gives an optional consumes nothing unless one of its
// statements is next.
namespace ampsim::pe::parser {

using Warnings = std::vector<std::string>;
using ParsedStatement = std::optional<syntax::Statement::Body>;

ParsedStatement parse_table_statement(Cursor& cursor, Warnings& warnings);
ParsedStatement parse_statistics_statement(Cursor& cursor, Warnings& warnings);
ParsedStatement parse_object_statement(Cursor& cursor, Warnings& warnings);
ParsedStatement parse_database_statement(Cursor& cursor, Warnings& warnings);
ParsedStatement parse_logging_statement(Cursor& cursor, Warnings& warnings);
ParsedStatement parse_inquiry(Cursor& cursor, Warnings& warnings);
ParsedStatement parse_session_statement(Cursor& cursor, Warnings& warnings);

// Fails if the next statement is one of Teradata's that is not built.
void refuse_missing_statement(const Cursor& cursor);

// A column or a constraint.
void parse_table_element(Cursor& cursor, syntax::TableElements& elements, Warnings& warnings);
// FALLBACK, CHECKSUM = DEFAULT or the like, if one is next, in capitals.
std::optional<std::string> accept_table_option(Cursor& cursor, Warnings& warnings);
// Any number of them, each after a comma.
std::vector<std::string> parse_table_options(Cursor& cursor, Warnings& warnings);
// The indexes, partitioning and ON COMMIT clause after a table's columns.
syntax::TableLayout parse_table_layout(Cursor& cursor, Warnings& warnings);
// What follows PARTITION BY.
std::vector<std::string> parse_partitioning(Cursor& cursor, Warnings& warnings);
// What follows INDEX: a name, columns, or both.
syntax::IndexDefinition parse_index(Cursor& cursor);
std::vector<std::string> parse_index_columns(Cursor& cursor);

// "name INTEGER DEFAULT 0", or "name (INTEGER)".
syntax::ParameterDefinition parse_parameter(Cursor& cursor);
// TABLE, VIEW, JOIN INDEX, MACRO, DATABASE or a synonym, if one is next.
std::optional<syntax::ObjectKind> accept_object_kind(Cursor& cursor);

bool at_statement_end(const Cursor& cursor);
void skip_to_statement_end(Cursor& cursor);
// From an opening parenthesis through its partner.
void skip_parentheses(Cursor& cursor);
// Says once that `feature` is accepted, and what does not happen.
void warn_not_modelled(Warnings& warnings, std::string_view feature, std::string_view effect);

}  // namespace ampsim::pe::parser
