#include <numeric>

#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"
#include "expr/values/character_set.hpp"
#include "expr/values/text_cursor.hpp"

// Functions that find, replace and compare parts of text.
namespace ampsim::expr {
namespace {

constexpr Type kBandValue{.id = TypeId::VarChar, .length = 256, .unicode = true};

int position_at(Text text, size_t byte) {
  return byte == Text::npos ? 0 : static_cast<int>(count_characters(text.substr(0, byte))) + 1;
}

Expression type_position(Expression call) {
  return make_call("index", list_of(std::move(call.arguments[1]), std::move(call.arguments[0])));
}

Vector index_of(const Call& call) {
  const bool case_blind = collation_of(call.argument_types) == Collation::CaseBlind;
  return map_rows(call, [&](Text text, Text sought) {
    if (!case_blind) return position_at(text, text.find(sought));
    const std::string upper = to_upper(text);
    return position_at(upper, upper.find(to_upper(sought)));
  });
}

// A negative position counts from the end and searches backwards.
int instr(Text text, Text sought, OptionalNumber position, OptionalNumber occurrence) {
  if (occurrence.value_or(1) < 1)
    fail(ErrorCode::BadArgument, "INSTR: the occurrence must be at least 1.");
  const bool forwards = position.value_or(1) > 0;
  const auto length = static_cast<int64_t>(count_characters(text));
  const int64_t skipped = forwards ? position.value_or(1) - 1 : length + *position;
  if (skipped < 0 || skipped >= length) return 0;
  size_t byte = first_characters(text, skipped).size();
  for (int64_t left = occurrence.value_or(1);; forwards ? ++byte : --byte) {
    byte = forwards ? text.find(sought, byte) : text.rfind(sought, byte);
    if (byte == Text::npos || --left == 0) return position_at(text, byte);
    if (byte == 0 && !forwards) return 0;
  }
}

Expression type_replace(Expression call) {
  take_null_as_empty(call, 1);
  take_null_as_empty(call, 2);
  const uint64_t growth =
      call.arguments.size() > 2 ? std::max(call.arguments[2].type.length, 1U) : 1;
  const uint64_t length = call.arguments[0].type.length * growth;
  return typed_as_text(std::move(call), length);
}

std::string replace(Text text, Text sought, OptionalText replacement) {
  std::string result;
  while (!sought.empty()) {
    const size_t found = text.find(sought);
    if (found == Text::npos) break;
    result.append(text.substr(0, found)).append(replacement.value_or(""));
    check_text_length(result);
    text.remove_prefix(found + sought.size());
  }
  return result.append(text);
}

Expression type_otranslate(Expression call) {
  take_null_as_empty(call, 1);
  take_null_as_empty(call, 2);
  return as_long_as_first(std::move(call));
}

std::string translate(Text text, Text from, Text to) {
  std::string result;
  while (!text.empty()) {
    const Text character = take_character(text);
    const int position = position_at(from, from.find(character));
    result += position == 0 ? character : first_characters(skip_characters(to, position - 1), 1);
  }
  return result;
}

// Tokens are never empty: delimiters side by side count as one.
OptionalText token(Text text, OptionalText delimiters, OptionalNumber number) {
  if (number.value_or(1) < 1)
    fail(ErrorCode::BadArgument, "STRTOK: the token number must be at least 1.");
  const auto take_run = [&](bool of_delimiters) {
    const Text start = text;
    for (Text rest = text; !rest.empty(); text = rest) {
      if ((delimiters.value_or(" ").find(take_character(rest)) != Text::npos) != of_delimiters)
        break;
    }
    return start.substr(0, start.size() - text.size());
  };
  for (int64_t left = number.value_or(1);;) {
    take_run(true);
    if (text.empty()) return {};
    if (const Text found = take_run(false); --left == 0) return found;
  }
}

// A band reads '=T> a=1;b=2; =S> a=3;'. Search 1 looks in the transaction's part, 2 in the
// session's, and 0 in both.
Text query_band_value(Text band, int64_t search, Text name) {
  int64_t part = 0;
  while (!band.empty()) {
    const size_t end = std::min(band.find(';'), band.size());
    TextCursor pair(trim_blanks(band.substr(0, end)));
    band.remove_prefix(std::min(end + 1, band.size()));
    if (pair.take("=T>")) part = 1;
    pair.skip_blanks();
    if (pair.take("=S>")) part = 2;
    const size_t equals = pair.rest().find('=');
    if (equals == Text::npos || (search != 0 && search != part)) continue;
    if (same_name(trim_blanks(pair.rest().substr(0, equals)), trim_blanks(name))) {
      return first_characters(trim_blanks(pair.rest().substr(equals + 1)), kBandValue.length);
    }
  }
  return {};
}

std::string soundex(Text text) {
  // For A to Z. A vowel (0) separates equal digits, but H and W (-) do not.
  constexpr Text kDigits = "0123012-02245501262301-202";
  std::string code;
  char previous = 0;
  for (const char character : text) {
    const char letter = ascii_upper(character);
    if (letter < 'A' || letter > 'Z') continue;
    const char digit = kDigits[letter - 'A'];
    if (code.empty()) {
      code += letter;
    } else if (digit > '0' && digit != previous) {
      code += digit;
    }
    if (digit != '-') previous = digit;
  }
  code.resize(4, '0');
  return code;
}

std::vector<Text> characters_of(Text text) {
  std::vector<Text> characters;
  while (!text.empty()) characters.push_back(take_character(text));
  return characters;
}

// Insertions, deletions, substitutions and swaps of neighbours each cost 1.
int edit_distance(Text left_text, Text right_text) {
  const std::vector<Text> left = characters_of(left_text);
  const std::vector<Text> right = characters_of(right_text);
  std::vector<int> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<int> above = row;
  std::vector<int> two_above = row;
  for (size_t i = 1; i <= left.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = static_cast<int>(i);
    for (size_t j = 1; j <= right.size(); ++j) {
      row[j] =
          std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (left[i - 1] != right[j - 1])});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::vector<Function> text_search_functions() {
  const Parameter text = Takes::Text;
  const Parameter number = optional(Takes::Integer);
  return {
      {"index", {text, text}, returns(kInteger), index_of},
      {"position locate", {text, text}, type_position},
      {"instr", {text, text, number, number}, returns(kInteger), per_row<instr>(), kCanFail},
      {"oreplace", {text, text, optional(Takes::Text)}, type_replace, per_row<replace>(), kCanFail},
      {"otranslate", {text, text, text}, type_otranslate, per_row<translate>()},
      {"strtok",
       {text, optional(Takes::Text), number},
       as_long_as_first,
       per_row<token>(),
       kCanFail},
      {"getquerybandvalue getquerybandvaluesf",
       {text, Takes::Integer, text},
       returns(kBandValue),
       per_row<query_band_value>()},
      {"soundex", {Takes::UnpaddedText}, returns(Type::varchar(4)), per_row<soundex>()},
      {"editdistance", {text, text}, returns(kInteger), per_row<edit_distance>()},
  };
}

}  // namespace ampsim::expr
