#include <bit>
#include <numeric>

#include "core/letter_case.hpp"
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

bool is_same_in_all_rows(const Vector& text) {
  return text.pool()->size() == 1;
}

bool is_all_ascii(const Call& call) {
  return std::all_of(call.arguments.begin(), call.arguments.end(), [](const Vector& argument) {
    return !argument.is_text() || argument.pool()->is_ascii();
  });
}

// Like find(), for short texts in pools. Tries eight places at a time, by the first and last bytes.
size_t find_padded(Text text, Text sought) {
  if (sought.empty()) return 0;
  constexpr uint64_t kEachByte = 0x0101010101010101ULL;
  const auto differences = [&](size_t at, size_t index) {
    uint64_t word = 0;
    std::memcpy(&word, text.data() + at + index, sizeof word);
    return word ^ (static_cast<uint8_t>(sought[index]) * kEachByte);
  };
  for (size_t at = 0; at + sought.size() <= text.size(); at += sizeof(uint64_t)) {
    const uint64_t word = differences(at, 0) | differences(at, sought.size() - 1);
    for (uint64_t hits = (word - kEachByte) & ~word & (0x80 * kEachByte); hits != 0;
         hits &= hits - 1) {
      const size_t place = at + std::countr_zero(hits) / 8;
      if (place + sought.size() > text.size()) return Text::npos;
      size_t same = 0;
      while (same < sought.size() && text[place + same] == sought[same]) ++same;
      if (same == sought.size()) return place;
    }
  }
  return Text::npos;
}

Vector in_capitals(const Vector& text) {
  if (!is_same_in_all_rows(text)) return with_letter_case(text, LetterCase::Upper);
  return Vector::of_text(with_letter_case(Vector::of_text(text.pool()), LetterCase::Upper).pool(),
                         text);
}

Vector index_of(const Call& call) {
  Call folded = call;
  if (collation_of(call.argument_types) == Collation::CaseBlind) {
    for (Vector& text : folded.arguments) text = in_capitals(text);
  }
  return map_rows(folded, [is_ascii = is_all_ascii(folded)](Text text, Text sought) {
    const size_t byte = find_padded(text, sought);
    return is_ascii ? static_cast<int>(byte + 1) : position_at(text, byte);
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

Vector find_occurrence(const Call& call) {
  if (call.arguments.size() > 2 || !is_all_ascii(call)) return per_row<instr>()(call);
  return map_rows(call, [](Text text, Text sought) {
    return text.empty() ? 0 : static_cast<int>(find_padded(text, sought) + 1);
  });
}

Expression type_replace(Expression call) {
  take_null_as_empty(call, 1);
  take_null_as_empty(call, 2);
  const uint64_t growth =
      call.arguments.size() > 2 ? std::max(call.arguments[2].type.length, 1U) : 1;
  const uint64_t length = call.arguments[0].type.length * growth;
  return typed_as_text(std::move(call), length);
}

Vector replace(const Call& call) {
  const TextReader texts(call.arguments[0]);
  const TextReader soughts(call.arguments[1]);
  const ArgumentReader<OptionalText> replacements(call, 2);
  TextPoolBuilder results;
  const auto append = [&](Text piece) { copy_padded(piece, results.extend(piece.size())); };
  for (size_t row = 0; row < call.rows; ++row) {
    Text text = call.is_null(row) ? Text() : texts[row];
    const Text sought = soughts[row];
    const size_t start = results.byte_count();
    // Past this, no mix of characters fits a VARCHAR, and the check below will say so.
    while (!sought.empty() && results.byte_count() - start <= 4 * kMaxTextLength) {
      const size_t found = find_padded(text, sought);
      if (found == Text::npos) break;
      append(text.substr(0, found));
      append(replacements[row].value_or(Text()));
      text.remove_prefix(found + sought.size());
    }
    append(text);
    const Text result = results[results.end_entry()];
    if (result.size() > kMaxTextLength) check_text_length(result);
  }
  return Vector::of_text(results.finish());
}

Expression type_otranslate(Expression call) {
  take_null_as_empty(call, 1);
  take_null_as_empty(call, 2);
  return as_long_as_first(std::move(call));
}

// `to` has a byte for each of `from`, or the rest are removed.
Vector translate_bytes(const Call& call, Text from, Text to) {
  constexpr char kRemoved = '\xFF';
  std::array<char, 128> table{};
  std::iota(table.begin(), table.end(), 0);
  for (size_t index = from.size(); index-- > 0;) {
    table[from[index]] = index < to.size() ? to[index] : kRemoved;
  }
  std::string translated;
  return map_rows(call, [&](Text text) {
    if (translated.size() < text.size()) translated.resize(text.size());
    char* end = translated.data();
    for (const char byte : text) {
      const char replacement = table[byte];
      *end = replacement;
      end += replacement != kRemoved;
    }
    return Text(translated.data(), end);
  });
}

Vector translate(const Call& call) {
  const std::vector<Vector>& given = call.arguments;
  if (is_all_ascii(call) && is_same_in_all_rows(given[1]) && is_same_in_all_rows(given[2])) {
    return translate_bytes(call, (*given[1].pool())[0], (*given[2].pool())[0]);
  }
  std::string result;
  return map_rows(call, [&](Text text, Text from, Text to) -> Text {
    result.clear();
    while (!text.empty()) {
      const Text character = take_character(text);
      const int position = position_at(from, from.find(character));
      result += position == 0 ? character : first_characters(skip_characters(to, position - 1), 1);
    }
    return result;
  });
}

// Tokens are never empty: delimiters side by side count as one.
OptionalText token(Text text, OptionalText delimiters, OptionalNumber number) {
  if (number.value_or(1) < 1)
    fail(ErrorCode::BadArgument, "STRTOK: the token number must be at least 1.");
  const Text marks = delimiters.value_or(" ");
  const auto take_run = [&](bool of_delimiters) {
    const Text start = text;
    if (marks.size() == 1 && of_delimiters) {
      while (text.starts_with(marks.front())) text.remove_prefix(1);
    } else if (marks.size() == 1) {
      text.remove_prefix(std::min(text.find(marks.front()), text.size()));
    } else {
      for (Text rest = text; !rest.empty(); text = rest) {
        if ((marks.find(take_character(rest)) != Text::npos) != of_delimiters) break;
      }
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
      {"instr", {text, text, number, number}, returns(kInteger), find_occurrence, kCanFail},
      {"oreplace", {text, text, optional(Takes::Text)}, type_replace, replace, kCanFail},
      {"otranslate", {text, text, text}, type_otranslate, translate},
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
