#include "pe/statements/parameters.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "expr/build.hpp"
#include "expr/evaluator.hpp"
#include "pe/binder/binder.hpp"
#include "pe/parser/statements/request.hpp"
#include "pe/statements/objects.hpp"
#include "pe/statements/statements.hpp"

namespace ampsim::pe {
namespace {

constexpr ErrorCode kNoRecord{3593};
constexpr ErrorCode kTooFewArguments{3816};
constexpr ErrorCode kTooManyArguments{3817};

binder::Parameter make_parameter(const syntax::ParameterDefinition& definition,
                                 expr::Expression value, bool ansi_mode) {
  const syntax::TypeDescription& description = definition.description;
  const Type type = description.applied_to(*description.type, ansi_mode);
  const bool reads_text = value.type.is_character() && !type.is_character();
  if (description.uppercase && value.type.is_character()) value = expr::make_call("upper", {value});
  Value constant = expr::evaluate_constant(
      expr::make_cast(std::move(value), type,
                      {.truncation = expr::Truncation::Fail,
                       .format = reads_text ? description.format.value_or("") : "",
                       .target_column = definition.name}));
  if (constant.is_null() && !definition.nullable) {
    fail(ErrorCode::NullInNotNullColumn, "The parameter {} is NOT NULL.", definition.name);
  }
  return {definition.name, expr::make_constant(std::move(constant), type)};
}

// For each parameter, the argument that the statement gives, if any.
std::vector<std::optional<syntax::Expression>> match_arguments(
    const syntax::ExecuteMacro& statement,
    std::span<const syntax::ParameterDefinition> parameters) {
  const std::vector<syntax::MacroArgument>& arguments = statement.arguments;
  const bool by_position = !arguments.empty() && arguments[0].name.empty();
  if (arguments.size() > parameters.size() ||
      (by_position && arguments.size() < parameters.size())) {
    fail(arguments.size() > parameters.size() ? kTooManyArguments : kTooFewArguments,
         "The macro {} has {} parameters, but {} values are given.", statement.name.name,
         parameters.size(), arguments.size());
  }
  std::vector<std::optional<syntax::Expression>> values(parameters.size());
  for (size_t index = 0; index < arguments.size(); ++index) {
    const std::string& name = arguments[index].name;
    const auto named = std::find_if(parameters.begin(), parameters.end(),
                                    [&](const auto& known) { return same_name(known.name, name); });
    if (name.empty() != by_position) {
      fail(ErrorCode::Syntax, "Syntax error: give all values by name, or all by position.");
    }
    if (!by_position && named == parameters.end()) {
      fail(ErrorCode::NoSuchColumn, "The macro {} has no parameter {}.", statement.name.name, name);
    }
    values[by_position ? index : named - parameters.begin()] = arguments[index].value;
  }
  return values;
}

}  // namespace

Scope using_scope(std::span<const syntax::ParameterDefinition> parameters,
                  std::span<const std::optional<std::string>> fields, bool ansi_mode) {
  Scope scope;
  if (parameters.empty()) return scope;
  if (fields.empty()) fail(kNoRecord, "USING needs a record. Open a file with .IMPORT first.");
  // A delimiter may end the record.
  if (fields.size() == parameters.size() + 1 && !fields.back())
    fields = fields.first(parameters.size());
  if (fields.size() != parameters.size()) {
    fail(ErrorCode::BadRecord, "The record has {} fields, but USING names {}.", fields.size(),
         parameters.size());
  }
  for (const std::optional<std::string>& field : fields) {
    if (field && !is_valid_utf8(*field))
      fail(ErrorCode::BadRecord, "The record is not UTF-8 text.");
    const auto length = static_cast<uint32_t>(field ? count_characters(*field) : 0);
    const Type text{.id = TypeId::VarChar, .length = length, .unicode = true};
    scope.parameters.push_back(make_parameter(
        parameters[scope.parameters.size()],
        field ? expr::make_constant(Value::of_text(*field), text) : expr::make_null(), ansi_mode));
  }
  return scope;
}

syntax::CreateMacro parse_macro(const Macro& macro) {
  parser::Cursor cursor(macro.text);
  return std::get<syntax::CreateMacro>(parser::parse_statement(cursor).body);
}

MacroCall prepare_call(const syntax::ExecuteMacro& statement, const StatementContext& context) {
  const MacroPointer macro =
      object_as<Macro>(object_of_kind(statement.name, syntax::ObjectKind::Macro, context));
  syntax::CreateMacro definition = parse_macro(*macro);
  MacroCall call{std::move(definition.statements), {.default_database = macro->default_database}};
  const binder::Context& binding = context.binder_context();
  for (const auto& argument : match_arguments(statement, definition.parameters)) {
    const auto& parameter = definition.parameters[call.scope.parameters.size()];
    const std::optional<syntax::Expression>& value = argument ? argument : parameter.default_value;
    call.scope.parameters.push_back(
        make_parameter(parameter, value ? binder::bind_value(*value, binding) : expr::make_null(),
                       binding.ansi_mode));
  }
  return call;
}

void run(const syntax::CreateMacro& statement, StatementContext& context) {
  Macro macro{.database = context.database_for(statement.name),
              .name = statement.name.name,
              .default_database = context.binder_context().default_database,
              .text = statement.text,
              .created_at = context.binder_context().statement_time};
  const MacroPointer old_macro =
      statement.replace ? object_as<Macro>(context.catalog().find(macro.database, macro.name))
                        : nullptr;
  if (old_macro) {
    macro.comment = old_macro->comment;
    context.replace(old_macro, {});
  }
  context.add(std::make_shared<const Macro>(std::move(macro)));
  context.result.message = old_macro ? "Macro has been replaced." : "Macro has been created.";
}

}  // namespace ampsim::pe
