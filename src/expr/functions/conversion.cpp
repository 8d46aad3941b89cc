#include "expr/functions/number_model.hpp"
#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"
#include "expr/literals.hpp"
#include "expr/values/calendar.hpp"
#include "expr/values/character_set.hpp"
#include "expr/values/convert.hpp"
#include "expr/values/date_pattern.hpp"
#include "expr/values/format.hpp"
#include "expr/values/limits.hpp"

// CAST and the functions that change a value's type or character set.
namespace ampsim::expr {
namespace {

Vector cast(const Call& call) {
  return cast_column(call.arguments[0], call.argument_types[0], call.type, call.options);
}

bool can_fail_casting(const Expression& call) {
  return conversion_can_fail(call.arguments[0].type, call.type, call.options);
}

Expression cast_first(Expression& call, const Type& type, CastOptions options = {}) {
  options.is_explicit = true;
  return make_cast(std::move(call.arguments[0]), type, options);
}

Expression type_to_char(Expression call) {
  const Type source = call.arguments[0].type;
  if (source.is_character()) return std::move(call.arguments[0]);
  if (call.arguments.size() == 1 || source.id == TypeId::Interval) {
    const std::string format = source.is_numeric()         ? "FN9"
                               : source.id == TypeId::Date ? "YYYY/MM/DD"
                                                           : "";
    return cast_first(call, Type::varchar(format_width(source, format)), {.format = format});
  }
  if (source.is_binary()) fail_argument_types(call);
  if (is_untyped_null(call.arguments[0])) return make_null(Type::varchar(1));
  const std::string& model = constant_argument(call, 1).text();
  const uint32_t width = source.is_numeric() ? NumberModel(model, source).width()
                                             : DatePattern::of_model(model, source).width();
  return typed_as_text(std::move(call), width);
}

PreparedKernel prepare_to_char(const Expression& call) {
  const Type& source = call.arguments[0].type;
  const std::string& text = call.arguments[1].value.text();
  if (source.is_numeric()) {
    return [model = NumberModel(text, source)](const Call& values) {
      if (values.argument_types[0].id == TypeId::Float) {
        return map_rows(values, [&](double number) { return model.print(number); });
      }
      return map_rows(values, [&](Int128 number) { return model.print(number); });
    };
  }
  return [pattern = DatePattern::of_model(text, source)](const Call& values) {
    std::string printed;
    return map_rows(values, [&](int64_t moment) -> Text {
      pattern.print(moment, printed);
      return printed;
    });
  };
}

TypingRule reads_moment(const Type& type) {
  return [type](Expression call) {
    if (call.arguments.size() == 1) return cast_first(call, type);
    convert_argument(call, 0, Takes::UnpaddedText);
    DatePattern::of_model(constant_argument(call, 1).text(), type);  // Checks the model.
    return typed(std::move(call), type);
  };
}

// A lone number is seconds since 1970.
Expression type_to_timestamp(Expression call) {
  if (call.arguments.size() > 1 || !call.arguments[0].type.is_numeric()) {
    return reads_moment(kFinestTimestamp)(std::move(call));
  }
  convert_in_place(call.arguments[0], Type::decimal(kMaxDecimalDigits, kMaxSecondDigits));
  return typed(std::move(call), kFinestTimestamp);
}

PreparedKernel prepare_moment_reader(const Expression& call) {
  if (call.arguments.size() == 1) return per_row([](Int128 micros) { return micros; });
  return [pattern = DatePattern::of_model(call.arguments[1].value.text(), call.type)](
             const Call& values) {
    return map_rows(values, [&](Text text, Text model) {
      if (const std::optional<int64_t> moment = pattern.parse(text)) return *moment;
      fail(values.type.id == TypeId::Date ? ErrorCode::InvalidDate : ErrorCode::InvalidTimestamp,
           "'{}' is not a valid {} in the form '{}'.", text, values.type.name(), model);
    });
  };
}

// The general reader knows signs, currency and thousands, so a model has nothing to add.
Expression type_to_number(Expression call) {
  if (call.arguments[0].type.is_character()) {
    call.arguments[0] =
        make_call("nullif", list_of(std::move(call.arguments[0]), text_literal("")));
  }
  return cast_first(call, kNumber, {.null_on_failure = true});
}

bool translates_to_unicode(const Expression& call) {
  const std::string name = to_upper(constant_argument(call, 1).text());
  if (name == "LATIN_TO_UNICODE" || name == "UNICODE_TO_LATIN") return name.starts_with("LATIN");
  fail(ErrorCode::NotSupported,
       "The translation {} is not supported: use LATIN_TO_UNICODE or UNICODE_TO_LATIN.", name);
}

Expression type_translate(Expression call) {
  call.type = call.arguments[0].type;
  call.type.unicode = translates_to_unicode(call);
  const Type target = call.type;
  return target.unicode || call.arguments.size() < 3 ? cast_first(call, target) : std::move(call);
}

// WITH ERROR puts the substitute character in place of what LATIN lacks.
std::string to_latin(Text text) {
  std::string latin;
  while (!text.empty()) {
    const Text character = take_character(text);
    latin += is_latin(character) ? character : "\x1A";
  }
  return latin;
}

Expression type_translate_check(Expression call) {
  translates_to_unicode(call);
  return typed(std::move(call), kInteger);
}

int first_untranslatable(Text text, Text translation) {
  for (int position = 1; !text.empty() && same_name(translation, "UNICODE_TO_LATIN"); ++position) {
    if (!is_latin(take_character(text))) return position;
  }
  return 0;
}

std::optional<int> first_code_point(Text text) {
  if (text.empty()) return {};
  return code_point_of(text);
}

std::string latin_character(int64_t code) {
  if (code < 0) fail(ErrorCode::BadArgument, "Bad argument for CHR: {}.", code);
  return character_of(static_cast<int32_t>(code % 256));
}

int hex_digits_per_character(const Type& text) {
  return text.unicode ? 4 : 2;
}

Expression type_characters_in_hex(Expression call) {
  const Type text = call.arguments[0].type;
  return typed_as_text(std::move(call),
                       uint64_t{text.length} * (hex_digits_per_character(text) + 2));
}

Vector characters_in_hex(const Call& call) {
  return map_rows(call, [digits = hex_digits_per_character(call.argument_types[0])](Text text) {
    std::string hex;
    while (!text.empty())
      hex += fmt::format("{:0{}X}", code_point_of(take_character(text)), digits);
    return hex;
  });
}

}  // namespace

std::vector<Function> conversion_functions() {
  const Parameter any = Takes::Any;
  const Parameter text = Takes::UnpaddedText;
  const Parameter model = optional(Takes::UnpaddedText);
  return {
      // Only make_cast builds this call, since it needs a target type.
      {"cast", {any}, like_first, cast, {.can_fail = can_fail_casting, .vectorises = true}},
      {"type",
       {any},
       [](const Expression& call) { return text_literal(call.arguments[0].type.name()); }},
      {"date", {any}, reads_moment(kDate)},
      {"to_char", {any, model}, type_to_char, prepare_to_char},
      {"to_date", {any, model}, reads_moment(kDate), prepare_moment_reader, kCanFail},
      {"to_timestamp", {any, model}, type_to_timestamp, prepare_moment_reader, kCanFail},
      {"to_number", {any, model}, type_to_number},
      {"translate", {text, text, optional(Takes::Integer)}, type_translate, per_row<to_latin>()},
      {"translate_chk", {text, text}, type_translate_check, per_row<first_untranslatable>()},
      {"ascii", {Takes::Text}, returns(kInteger), per_row<first_code_point>()},
      {"chr", {Takes::Integer}, returns(Type::varchar(1)), per_row<latin_character>(), kCanFail},
      {"char2hexint", {Takes::Text}, type_characters_in_hex, characters_in_hex, kCanFail},
  };
}

}  // namespace ampsim::expr
