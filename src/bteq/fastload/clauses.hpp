#pragma once

#include "pe/load/load_request.hpp"
#include "pe/parser/cursor.hpp"

// The grammar of FastLoad's commands. Each function starts after the command's keywords.
namespace ampsim::bteq {

// RECORD 2. It counts from 1.
uint64_t parse_first_record(pe::parser::Cursor& cursor);

// SET RECORD VARTEXT ',' QUOTE OPTIONAL
void parse_record_format(pe::parser::Cursor& cursor, plans::TextLayout& layout);

// price (VARCHAR(12), NULLIF = 'n/a')
pe::DefinedField parse_defined_field(pe::parser::Cursor& cursor);

// Removes a name, quoted or bare, from the front of `text`.
std::string take_file_name(std::string_view& text);

// BEGIN LOADING t ERRORFILES t_et, t_uv CHECKPOINT 1000
void parse_load_tables(pe::parser::Cursor& cursor, pe::LoadRequest& load);

// INSERT INTO t (a, b) VALUES (:a, :b (FORMAT 'DD/MM/YYYY')), or INSERT t.*
void parse_insert(pe::parser::Cursor& cursor, const std::string& target,
                  pe::FastLoadOptions& options);

}  // namespace ampsim::bteq
