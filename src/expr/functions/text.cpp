#include "core/letter_case.hpp"
#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"
#include "expr/values/character_set.hpp"
#include "expr/values/format.hpp"
#include "expr/values/text_cursor.hpp"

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
  TextPoolBuilder joined;
  for (size_t row = 0; row < call.rows; ++row) {
    if (!call.is_null(row)) {
      for (const TextReader& part : parts) copy_padded(part[row], joined.extend(part[row].size()));
    }
    const Text text = joined[joined.end_entry()];
    if (text.size() > kMaxTextLength) check_text_length(text);
  }
  return Vector::of_text(joined.finish());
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
    const auto offset = [&](int64_t position) {
      return std::min<size_t>(std::max<int64_t>(position, 1) - 1, text.size());
    };
    int64_t end = 0;
    if (!length || __builtin_add_overflow(start, *length, &end)) end = INT64_MAX;
    const size_t first = offset(start);
    const size_t count = offset(end) - first;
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

Vector left_end(const Call& call) {
  return map_rows(call, [bytes = counts_bytes(call)](Text text, int64_t count) {
    const size_t kept = std::max<int64_t>(count, 0);
    return bytes ? text.substr(0, kept) : first_characters(text, kept);
  });
}

Vector right_end(const Call& call) {
  return map_rows(call, [bytes = counts_bytes(call)](Text text, int64_t count) {
    const auto length = static_cast<int64_t>(bytes ? text.size() : count_characters(text));
    const size_t skipped = length - std::clamp<int64_t>(count, 0, length);
    return bytes ? text.substr(skipped) : skip_characters(text, skipped);
  });
}

// CHAR is held without the blanks that the plain forms would remove anyway.
Expression type_trim(Expression call) {
  if (call.is_call("ltrim") || call.arguments.size() > 1) convert_argument(call, 0, Takes::Text);
  // Unlike the implicit conversion of an integer, CAST adds no blanks to take off again.
  Expression& text = call.arguments[0];
  if (call.is_call("trim") && call.arguments.size() == 1 && text.is_call("cast") &&
      text.arguments[0].type.is_integer() && text.options.format.empty() &&
      text.type.length >= format_width(text.arguments[0].type, "")) {
    text.options.is_explicit = true;
  }
  return as_long_as_first(std::move(call));
}

template <bool kLeading, bool kTrailing>
Vector trim(const Call& call) {
  return map_rows(call, [](std::string_view text, OptionalText given) {
    const std::string_view unwanted = given.value_or(" ");
    if (unwanted.size() == 1) {
      while (kLeading && text.starts_with(unwanted.front())) text.remove_prefix(1);
      while (kTrailing && text.ends_with(unwanted.front())) text.remove_suffix(1);
      return text;
    }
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
  const bool bytes = counts_bytes(call);
  std::string padded;
  return map_rows(call, [&](Text text, int64_t length, OptionalText given) -> Text {
    if (length > kMaxTextLength) {
      fail(ErrorCode::BadArgument, "Text cannot be padded to more than {} characters.",
           kMaxTextLength);
    }
    const std::string_view filler = given.value_or(" ");
    const size_t wanted = std::max<int64_t>(length, 0);
    const Text kept = first_characters(text, wanted);
    size_t missing = filler.empty() ? 0 : wanted - (bytes ? kept.size() : count_characters(kept));
    padded.clear();
    if (!kLeft) padded += kept;
    if (filler.size() == 1) padded.append(std::exchange(missing, 0), filler.front());
    for (Text rest; missing > 0; --missing) {
      if (rest.empty()) rest = filler;
      padded += take_character(rest);
    }
    if (kLeft) padded += kept;
    return padded;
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

Vector capitalise_words(const Call& call) {
  std::string capitalised;
  return map_rows(call, [&](Text text) -> Text {
    capitalised.clear();
    for (bool in_word = false; !text.empty();) {
      const Text character = take_character(text);
      if (character.size() > 1) {
        capitalised += std::exchange(in_word, true) ? to_lower(character) : to_upper(character);
        continue;
      }
      const char upper = ascii_upper(character.front());
      const bool is_letter = upper >= 'A' && upper <= 'Z';
      capitalised += static_cast<char>(in_word && is_letter ? upper - 'A' + 'a' : upper);
      in_word = is_letter || is_digit(upper);
    }
    return capitalised;
  });
}

Vector reverse(const Call& call) {
  if (counts_bytes(call)) {
    const TextReader texts(call.arguments[0]);
    TextPoolBuilder reversed;
    for (size_t row = 0; row < call.rows; ++row) {
      std::reverse_copy(texts[row].begin(), texts[row].end(), reversed.extend(texts[row].size()));
      reversed.end_entry();
    }
    return Vector::of_text(reversed.finish());
  }
  std::string reversed;
  return map_rows(call, [&](Text text) -> Text {
    reversed.clear();
    while (!text.empty()) reversed += take_last_character(text);
    return reversed;
  });
}

}  // namespace

std::vector<Function> text_functions() {
  using enum Takes;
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
      {"left td_left", {Text, Integer}, type_end, left_end},
      {"right td_right", {Text, Integer}, type_end, right_end},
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
       [](const Call& call) { return with_letter_case(call.arguments[0], LetterCase::Upper); }},
      {"lower lcase",
       {UnpaddedText},
       like_first,
       [](const Call& call) { return with_letter_case(call.arguments[0], LetterCase::Lower); }},
      {"initcap", {UnpaddedText}, like_first, capitalise_words},
      {"reverse", {Text}, like_first, reverse},
  };
}

}  // namespace ampsim::expr
