// CAST, TRYCAST and Teradata's conversions in parentheses, which also set FORMAT, TITLE and NAMED.
#include "core/error.hpp"
#include "expr/values/format.hpp"
#include "pe/binder/expressions/expressions.hpp"

namespace ampsim::pe::binder {
namespace {

// The phrase through which a value that is not text becomes text.
std::string text_format(const Field& field, const Context& context) {
  const bool is_plain_date = field.format.empty() && field.value.type.id == TypeId::Date;
  return is_plain_date && context.ansi_dates ? "YYYY-MM-DD" : field.format;
}

// Text keeps its character set and case rule unless the conversion gives others.
Type target_type(const syntax::TypeDescription& description, const Type& source,
                 const Context& context) {
  Type type = description.type.value_or(source);
  if (type.is_character() && source.is_character()) type.unicode = source.unicode;
  return description.applied_to(type,
                                source.is_character() ? source.case_specific : context.ansi_mode);
}

Field bind_source(const syntax::Expression& conversion, Block& block) {
  const syntax::Expression& source = conversion.arguments[0];
  Field field = bind_field(source, block);
  if (field.value.type == kBoolean) fail(ErrorCode::BadConversion, "A condition cannot be cast.");
  // CAST(COUNT(*) AS BIGINT) is how Teradata counts past the INTEGER that COUNT gives.
  const std::optional<Type>& type = conversion.description->type;
  if (source.is_call("count") && field.value.is_call("cast") && type && type->is_numeric()) {
    field.value = Expression(field.value.arguments[0]);
  }
  return field;
}

}  // namespace

Field bind_conversion(const syntax::Expression& conversion, Block& block) {
  const syntax::TypeDescription& description = *conversion.description;
  const Context& context = block.context();
  Field field = bind_source(conversion, block);
  const Type source = field.value.type;
  const Type target = target_type(description, source, context);

  expr::CastOptions options{
      .is_explicit = conversion.text != "postfix",
      .truncation = context.ansi_mode ? expr::Truncation::Fail : expr::Truncation::Cut,
      .null_on_failure = conversion.text == "trycast",
      .rounding = context.rounding};
  const bool writes_text = target.is_character() && !source.is_character();
  const bool shows_text = description.format && description.format->starts_with('X');
  if (writes_text) {
    options.format =
        description.format && !shows_text ? *description.format : text_format(field, context);
  } else if (source.is_character() && !target.is_character()) {
    options.format = description.format.value_or("");
  }
  if (target != source) field.value = expr::make_cast(std::move(field.value), target, options);
  if (description.uppercase) field.value = cast_to(call("upper", std::move(field.value)), target);

  if (description.type) field.format.clear();
  if (description.format && (!writes_text || shows_text)) {
    field.format = *description.format;
    expr::format_width(target, field.format);  // Fails if the phrase does not suit the type.
  }
  if (description.title) field.title = description.title;
  if (description.named) {
    field.name = *description.named;
    field.has_name = true;
  }
  return field;
}

Expression bind_text(const syntax::Expression& syntax, Block& block) {
  Field field = bind_field(syntax, block);
  const Type type = field.value.type;
  const std::string format = text_format(field, block.context());
  if (format.empty() || type.is_character() || type.is_binary()) return std::move(field.value);
  return expr::make_cast(std::move(field.value), Type::varchar(expr::format_width(type, format)),
                         {.format = format});
}

}  // namespace ampsim::pe::binder
