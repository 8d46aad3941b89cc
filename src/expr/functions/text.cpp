#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"
#include "expr/values/character_set.hpp"

// Functions that cut, join and recase text.
namespace ampsim::expr {
namespace {

bool all_binary(const Expression& call) {
  return std::all_of(call.arguments.begin(), call.arguments.end(),
                     [](const Expression& argument) { return argument.type.is_binary(); });
}

Expression typed_as_string(Expression call, uint64_t length) {
  const bool binary = call.arguments[0].type.is_binary();
  call = typed_as_text(std::move(call), length);
  if (binary) call.type.id = TypeId::VarByte;
  return call;
}

// As long as the argument at `index` asks, if that is a constant, but no longer than `most`.
Expression type_sized(Expression call, size_t index, uint32_t most) {
  const bool known = index < call.arguments.size() && call.arguments[index].is_constant() &&
                     !call.arguments[index].value.is_null();
  const Int128 length =
      known ? std::clamp<Int128>(call.arguments[index].value.integer(), 0, most) : most;
  return typed_as_string(std::move(call), static_cast<uint64_t>(length));
}

Expression type_concatenation(Expression call) {
  const bool binary = all_binary(call);
  std::vector<Expression> parts;
  uint64_t length = 0;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    if (!binary) convert_argument(call, index, Takes::Text);
  }
  for (Expression& part : call.arguments) {
    length += part.type.length;
    if (parts.empty() && part.is_call("||")) {
      parts = std::move(part.arguments);
    } else {
      parts.push_back(std::move(part));
    }
  }
  call.arguments = std::move(parts);
  return typed_as_string(std::move(call), length);
}

Vector concatenate_rows(const Call& call) {
  const std::vector<TextReader> parts(call.arguments.begin(), call.arguments.end());
  ResultWriter<std::string_view> writer(call.rows);
  std::string joined;
  for (size_t row = 0; row < call.rows; ++row) {
    joined.clear();
    if (!call.is_null(row)) {
      for (const TextReader& part : parts) joined += part[row];
    }
    writer.write(row, joined);
  }
  return writer.finish();
}

bool can_be_too_long(const Expression& call) {
  return call.type.length == kMaxTextLength;
}

bool counts_bytes(const Call& call) {
  return call.argument_types[0].is_binary() || call.arguments[0].pool()->is_ascii();
}

Expression type_substring(Expression call) {
  if (!call.arguments[0].type.is_binary()) convert_argument(call, 0, Takes::Text);
  const uint32_t most = call.arguments[0].type.length;
  return type_sized(std::move(call), 2, most);
}

// Positions before the first count against the length, as in standard SQL.
Vector substring(const Call& call) {
  const bool bytes = counts_bytes(call);
  return map_rows(call, [&](std::string_view text, int64_t start, std::optional<int64_t> length) {
    if (length.value_or(0) < 0) {
      fail(ErrorCode::BadSubstring, "SUBSTR: the length {} is negative.", *length);
    }
    const auto offset = [&](Int128 position) {
      return static_cast<size_t>(std::clamp<Int128>(position - 1, 0, text.size()));
    };
    const size_t first = offset(start);
    const size_t count = (length ? offset(Int128{start} + *length) : text.size()) - first;
    return bytes ? text.substr(first, count)
                 : first_characters(skip_characters(text, first), count);
  });
}

bool can_have_negative_length(const Expression& call) {
  if (call.arguments.size() < 3) return false;
  const Expression& length = call.arguments[2];
  return !length.is_constant() || (!length.value.is_null() && length.value.integer() < 0);
}

Expression type_end(Expression call) {
  const uint32_t most = call.arguments[0].type.length;
  return type_sized(std::move(call), 1, most);
}

std::string_view last_characters(std::string_view text, int64_t count) {
  const auto length = static_cast<int64_t>(count_characters(text));
  return skip_characters(text, length - std::clamp<int64_t>(count, 0, length));
}

// CHAR is held without the blanks that the plain forms would remove anyway.
Expression type_trim(Expression call) {
  if (call.is_call("ltrim") || call.arguments.size() > 1) convert_argument(call, 0, Takes::Text);
  return as_long_as_first(std::move(call));
}

template <bool kLeading, bool kTrailing>
Vector trim(const Call& call) {
  return map_rows(call, [](std::string_view text, OptionalText given) {
    const std::string_view unwanted = given.value_or(" ");
    while (kLeading && !text.empty()) {
      std::string_view rest = text;
      if (unwanted.find(take_character(rest)) == unwanted.npos) break;
      text = rest;
    }
    while (kTrailing && !text.empty()) {
      std::string_view rest = text;
      if (unwanted.find(take_last_character(rest)) == unwanted.npos) break;
      text = rest;
    }
    return text;
  });
}

Expression type_pad(Expression call) {
  return type_sized(std::move(call), 1, kMaxTextLength);
}

template <bool kLeft>
Vector pad(const Call& call) {
  return map_rows(call, [](std::string_view text, int64_t length, OptionalText given) {
    if (length > kMaxTextLength) {
      fail(ErrorCode::BadArgument, "Text cannot be padded to more than {} characters.",
           kMaxTextLength);
    }
    const std::string_view filler = given.value_or(" ");
    const std::string kept(first_characters(text, std::max<int64_t>(length, 0)));
    std::string padding;
    std::string_view rest;
    for (auto count = static_cast<int64_t>(count_characters(kept));
         count < length && !filler.empty(); ++count) {
      if (rest.empty()) rest = filler;
      padding += take_character(rest);
    }
    return kLeft ? padding + kept : kept + padding;
  });
}

Vector character_length(const Call& call) {
  const Type& type = call.argument_types[0];
  if (type.id == TypeId::Char) {
    return Vector::repeat(Value::of_integer(type.length), Representation::Integer, call.rows);
  }
  const bool bytes = counts_bytes(call);
  return map_rows(call, [&](std::string_view text) {
    return static_cast<int>(bytes ? text.size() : count_characters(text));
  });
}

// As Teradata stores text: one byte a character in LATIN, two in UNICODE.
Expression type_octet_length(Expression call) {
  const bool unicode = call.arguments[0].type.unicode;
  Expression characters = make_call("character_length", std::move(call.arguments));
  return unicode ? make_call("*", list_of(std::move(characters), make_integer(2))) : characters;
}

Vector change_case(const Call& call, bool upper) {
  if (!call.arguments[0].pool()->is_ascii()) {
    return map_rows(call,
                    [&](std::string_view text) { return upper ? to_upper(text) : to_lower(text); });
  }
  const char first = upper ? 'a' : 'A';
  std::string changed;
  return map_rows(call, [&](std::string_view text) -> std::string_view {
    changed = text;
    for (char& letter : changed)
      letter = static_cast<char>(letter ^ (static_cast<uint8_t>(letter - first) < 26 ? 32 : 0));
    return changed;
  });
}

std::string capitalise_words(std::string_view text) {
  std::string capitalised;
  for (bool in_word = false; !text.empty();) {
    const std::string_view character = take_character(text);
    capitalised += in_word ? to_lower(character) : to_upper(character);
    in_word = character.size() > 1 || std::isalnum(static_cast<uint8_t>(character.front())) != 0;
  }
  return capitalised;
}

std::string reversed(std::string_view text) {
  std::string result;
  while (!text.empty()) result += take_last_character(text);
  return result;
}

}  // namespace

std::vector<Function> text_functions() {
  using enum Takes;
  using std::string_view;
  return {
      {"|| concat",
       {Any, Any, any_number_of(Any)},
       type_concatenation,
       concatenate_rows,
       {.can_fail = can_be_too_long}},
      {"substr substring",
       {Any, Integer, optional(Integer)},
       type_substring,
       substring,
       {.can_fail = can_have_negative_length}},
      {"left td_left", {Text, Integer}, type_end, per_row([](string_view text, int64_t count) {
         return first_characters(text, std::max<int64_t>(count, 0));
       })},
      {"right td_right", {Text, Integer}, type_end, per_row([](string_view text, int64_t count) {
         return last_characters(text, count);
       })},
      {"trim", {UnpaddedText, optional(Text)}, type_trim, trim<true, true>},
      {"ltrim", {UnpaddedText, optional(Text)}, type_trim, trim<true, false>},
      {"rtrim", {UnpaddedText, optional(Text)}, type_trim, trim<false, true>},
      {"lpad", {Text, Integer, optional(Text)}, type_pad, pad<true>, kCanFail},
      {"rpad", {Text, Integer, optional(Text)}, type_pad, pad<false>, kCanFail},
      {"character_length char_length characters character chars char length",
       {UnpaddedText},
       returns(kInteger),
       character_length},
      {"octet_length", {UnpaddedText}, type_octet_length},
      {"upper ucase",
       {UnpaddedText},
       like_first,
       [](const Call& call) { return change_case(call, true); }},
      {"lower lcase",
       {UnpaddedText},
       like_first,
       [](const Call& call) { return change_case(call, false); }},
      {"initcap", {UnpaddedText}, like_first, per_row([](string_view text) {
         return capitalise_words(text);
       })},
      {"reverse", {Text}, like_first, per_row<reversed>()},
  };
}

}  // namespace ampsim::expr
