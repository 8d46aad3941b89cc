#pragma once

#include "pe/parser/cursor.hpp"

// The rules that statements share. Each consumes what it recognises and stops before the rest.
namespace ampsim::pe::parser {

// A value or a condition.
syntax::Expression parse_expression(Cursor& cursor);
// Of text that the catalog keeps.
syntax::Expression parse_expression(std::string_view text);
// "a, b + 1", without parentheses.
std::vector<syntax::Expression> parse_expression_list(Cursor& cursor);
// Stops before comparisons, NOT, AND and OR, so that "DEFAULT 0 NOT NULL" reads as meant.
syntax::Expression parse_value(Cursor& cursor);

bool at_type(const Cursor& cursor, size_t ahead = 0);
// The type alone: "DECIMAL(9,2)", "TIMESTAMP(0) WITH TIME ZONE".
Type parse_type(Cursor& cursor);
// One of CHARACTER SET, [NOT] CASESPECIFIC, UPPERCASE, FORMAT, TITLE and NAMED, if it is next.
bool accept_type_attribute(Cursor& cursor, syntax::TypeDescription& description);

// Is SELECT, SEL or WITH next, perhaps after opening parentheses?
bool at_query(const Cursor& cursor, size_t ahead = 0);
// With any LOCKING modifiers before it and ORDER BY after it.
syntax::Query parse_query(Cursor& cursor);
// Any number of "LOCKING ROW FOR ACCESS" and the like. With one user at a time none has an effect.
void skip_locking_modifiers(Cursor& cursor);

// A table, view or derived table with its alias, and any joins that follow.
syntax::TableReference parse_table_reference(Cursor& cursor);
// What follows FROM: references separated by commas.
std::vector<syntax::TableReference> parse_table_references(Cursor& cursor);
// "AS name" or a bare name; empty if neither is next.
std::string parse_alias(Cursor& cursor);

}  // namespace ampsim::pe::parser
