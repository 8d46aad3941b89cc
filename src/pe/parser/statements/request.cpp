#include "pe/parser/statements/request.hpp"

#include <algorithm>

#include "pe/parser/change_grammar.hpp"
#include "pe/parser/rules.hpp"
#include "pe/parser/statements/rules.hpp"

namespace ampsim::pe::parser {
namespace {

syntax::Explain parse_explain(Cursor& cursor) {
  if (!cursor.accept_any({"EXPLAIN", "STATIC EXPLAIN", "DYNAMIC EXPLAIN"})) {
    return syntax::Explain::No;
  }
  if (cursor.at("IN XML")) cursor.refuse("EXPLAIN IN XML", "Use plain EXPLAIN.");
  return cursor.accept("ANALYZE") ? syntax::Explain::Analyze : syntax::Explain::Plan;
}

syntax::Statement::Body parse_body(Cursor& cursor, Warnings& warnings) {
  const size_t start = cursor.position();
  skip_locking_modifiers(cursor);
  if (cursor.position() != start && at_statement_end(cursor)) return syntax::SetSession{};
  if (at_query(cursor)) return parse_query(cursor);
  refuse_missing_statement(cursor);
  if (starts_change(cursor)) return parse_change(cursor);
  for (const auto rule :
       {parse_logging_statement, parse_statistics_statement, parse_table_statement,
        parse_object_statement, parse_database_statement, parse_inquiry, parse_session_statement}) {
    if (ParsedStatement body = rule(cursor, warnings)) return std::move(*body);
  }
  if (cursor.accept_any({"CREATE", "DROP", "REPLACE", "RENAME", "ALTER"})) {
    cursor.fail_expected("a kind of object, such as TABLE or VIEW");
  }
  cursor.fail_expected("a statement, such as SELECT, INSERT or CREATE TABLE");
}

std::vector<syntax::ParameterDefinition> parse_using(Cursor& cursor) {
  std::vector<syntax::ParameterDefinition> parameters;
  const bool is_enclosed = cursor.accept("(");
  do {
    parameters.push_back(parse_parameter(cursor));
  } while (cursor.accept(","));
  if (is_enclosed) cursor.expect(")");
  return parameters;
}

}  // namespace

syntax::Statement parse_statement(Cursor& cursor) {
  const Cursor::Nesting nesting(cursor);
  syntax::Statement statement;
  statement.explain = parse_explain(cursor);
  const size_t start = cursor.position();
  statement.body = parse_body(cursor, statement.warnings);
  statement.span = cursor.span_since(start);
  return statement;
}

syntax::Request parse_request(Cursor& cursor) {
  check_count(cursor, cursor.peek(kMaxTokens + 1).end, kMaxRequestBytes, "A request", "bytes");
  const bool has_excess = cursor.peek(kMaxTokens).kind != TokenKind::End;
  check_count(cursor, has_excess ? kMaxTokens + 1 : 0, kMaxTokens, "A request", "tokens");
  syntax::Request request;
  const syntax::Explain explain =
      cursor.at("EXPLAIN USING") ? parse_explain(cursor) : syntax::Explain::No;
  if (cursor.accept("USING")) request.parameters = parse_using(cursor);
  while (!cursor.at_end()) {
    if (cursor.accept(";")) continue;
    check_count(cursor, request.statements.size() + 1, kMaxStatements, "A request", "statements");
    request.statements.push_back(parse_statement(cursor));
    if (explain != syntax::Explain::No) request.statements.back().explain = explain;
    if (!at_statement_end(cursor)) cursor.fail_expected("';' or more of the statement");
    request.statements.back().text_end = cursor.peek().end;
  }
  return request;
}

size_t count_statements(std::string_view sql, size_t end) {
  const std::vector<Token> tokens = tokenize(sql);
  size_t count = 0;
  int depth = 0;
  bool is_inside = false;
  for (size_t index = 0; index + 1 < tokens.size() && index <= end; ++index) {
    const std::string symbol = tokens[index].kind == TokenKind::Symbol ? tokens[index].text : "";
    depth += static_cast<int>(symbol == "(") - static_cast<int>(symbol == ")");
    const bool separates = depth <= 0 && symbol == ";";
    if (!separates && !is_inside) ++count;
    is_inside = !separates;
  }
  return std::clamp<size_t>(count, 1, kMaxStatements + 1);
}

bool at_statement_end(const Cursor& cursor) {
  return cursor.at_end() || cursor.at(";");
}

void skip_to_statement_end(Cursor& cursor) {
  while (!at_statement_end(cursor)) cursor.next();
}

void skip_parentheses(Cursor& cursor) {
  const Cursor::Nesting nesting(cursor);
  cursor.expect("(");
  while (!cursor.accept(")")) {
    if (at_statement_end(cursor)) cursor.expect(")");
    if (cursor.at("(")) {
      skip_parentheses(cursor);
    } else {
      cursor.next();
    }
  }
}

void warn_not_modelled(Warnings& warnings, std::string_view feature, std::string_view effect) {
  std::string warning = fmt::format("{} is accepted but not modelled: {}.", feature, effect);
  if (std::find(warnings.begin(), warnings.end(), warning) != warnings.end()) return;
  warnings.push_back(std::move(warning));
}

}  // namespace ampsim::pe::parser
