#pragma once

#include "pe/parser/statements/statement_syntax.hpp"
#include "pe/statements/context.hpp"

// The values of :name, from a record or from the arguments of a macro.
namespace ampsim::pe {

Scope using_scope(std::span<const syntax::ParameterDefinition> parameters,
                  std::span<const std::optional<std::string>> fields, bool ansi_mode);

struct MacroCall {
  std::vector<syntax::Statement> statements;
  Scope scope;
};

MacroCall prepare_call(const syntax::ExecuteMacro& statement, const StatementContext& context);

syntax::CreateMacro parse_macro(const Macro& macro);

}  // namespace ampsim::pe
