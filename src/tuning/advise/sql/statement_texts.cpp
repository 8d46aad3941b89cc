#include "tuning/advise/sql/statement_texts.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/parser/statements/request.hpp"
#include "pe/statements/logon.hpp"
#include "pe/statements/object_names.hpp"

namespace ampsim::tuning::advise {
namespace {

namespace syntax = pe::syntax;
using pe::parser::TokenKind;

// As deep as the session lets macros call each other.
constexpr int kDeepestMacro = 16;

struct Constant {
  std::string name;
  std::string sql;
};

Constant constant_for(const syntax::ParameterDefinition& parameter, const std::string& value) {
  const std::optional<Type>& type = parameter.description.type;
  return {parameter.name, type ? fmt::format("CAST({} AS {})", value, type->name()) : value};
}

std::string with_constants(std::string_view source, syntax::Span span,
                           std::span<const Constant> constants) {
  const std::string_view text = source.substr(span.begin, span.end - span.begin);
  const std::vector<pe::parser::Token> tokens = pe::parser::tokenize(text);
  std::string result;
  size_t start = 0;
  for (size_t index = 0; index + 1 < tokens.size(); ++index) {
    if (tokens[index].kind != TokenKind::Symbol || tokens[index].text != ":") continue;
    for (const Constant& constant : constants) {
      if (!same_name(constant.name, tokens[index + 1].text)) continue;
      result.append(text.substr(start, tokens[index].begin - start)).append(constant.sql);
      start = tokens[index + 1].end;
    }
  }
  return result.append(text.substr(start));
}

class Expansion {
 public:
  Expansion(const pe::Catalog& catalog, const pe::Logon& logon)
      : catalog_(catalog), logon_(logon) {}

  void add(const syntax::Statement& statement, std::string_view source,
           std::span<const Constant> constants, int depth) {
    const auto* call = std::get_if<syntax::ExecuteMacro>(&statement.body);
    if (call != nullptr && depth < kDeepestMacro) return add_macro(*call, source, constants, depth);
    const bool is_kept = statement.explain != syntax::Explain::Plan &&
                         !std::holds_alternative<syntax::DefineDatabase>(statement.body);
    texts.push_back(is_kept ? with_constants(source, statement.span, constants) : "");
  }

  std::vector<std::string> texts;

 private:
  void add_macro(const syntax::ExecuteMacro& call, std::string_view source,
                 std::span<const Constant> outer, int depth) {
    const pe::MacroPointer stored = pe::object_as<pe::Macro>(
        pe::find_named(catalog_, call.name, logon_.user, logon_.default_database));
    if (!stored) {
      texts.emplace_back();
      return;
    }
    pe::parser::Cursor cursor(stored->text);
    const auto macro = std::get<syntax::CreateMacro>(pe::parser::parse_statement(cursor).body);

    std::vector<Constant> constants;
    for (const syntax::ParameterDefinition& parameter : macro.parameters) {
      std::string value = parameter.default_value
                              ? with_constants(stored->text, parameter.default_value->span, {})
                              : "NULL";
      for (size_t index = 0; index < call.arguments.size(); ++index) {
        const syntax::MacroArgument& given = call.arguments[index];
        const bool is_its =
            given.name.empty() ? index == constants.size() : same_name(given.name, parameter.name);
        if (is_its && given.value) value = with_constants(source, given.value->span, outer);
      }
      constants.push_back(constant_for(parameter, value));
    }
    const size_t first = texts.size();
    for (const syntax::Statement& inner : macro.statements) {
      add(inner, stored->text, constants, depth + 1);
    }
    // Elsewhere its unqualified names would mean other tables.
    if (same_name(stored->default_database, logon_.default_database)) return;
    std::fill(texts.begin() + static_cast<int64_t>(first), texts.end(), "");
  }

  const pe::Catalog& catalog_;
  const pe::Logon& logon_;
};

}  // namespace

std::vector<std::string> statement_texts(const pe::RequestText& request, const pe::Catalog& catalog,
                                         const pe::Logon& logon) {
  try {
    pe::parser::Cursor cursor(request.sql);
    const syntax::Request parsed = pe::parser::parse_request(cursor);
    std::vector<Constant> constants;
    for (size_t index = 0; index < std::min(parsed.parameters.size(), request.values.size());
         ++index) {
      const std::optional<std::string>& value = request.values[index];
      constants.push_back(
          constant_for(parsed.parameters[index], value ? pe::parser::quoted_text(*value) : "NULL"));
    }
    Expansion expansion(catalog, logon);
    for (const syntax::Statement& statement : parsed.statements) {
      expansion.add(statement, request.sql, constants, 0);
    }
    return std::move(expansion.texts);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace ampsim::tuning::advise
