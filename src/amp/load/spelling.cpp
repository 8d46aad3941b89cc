#include "amp/load/spelling.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace ampsim::amp {
namespace {

constexpr size_t kNone = std::string_view::npos;

bool is_digit(char character) {
  return static_cast<uint8_t>(character - '0') < 10;
}

// Removes the leading digits and gives them.
std::string_view take_digits(std::string_view& text) {
  const size_t count = std::find_if_not(text.begin(), text.end(), is_digit) - text.begin();
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

bool take_one_of(std::string_view& text, std::string_view characters) {
  const bool found = !text.empty() && characters.find(text.front()) != kNone;
  text.remove_prefix(found ? 1 : 0);
  return found;
}

// Digits after an optional minus sign, and if allowed points among them. It tests eight bytes at
// once, and so reads into the padding after the field.
bool is_plain_number(std::string_view text, bool allow_point) {
  static_assert(std::endian::native == std::endian::little);
  constexpr uint64_t kEachByte = 0x0101010101010101;
  constexpr uint64_t kTopBits = 0x80 * kEachByte;
  if (text.empty() || !is_digit(text.back())) return false;
  text.remove_prefix(text.front() == '-' ? 1 : 0);
  uint64_t others = 0;
  for (size_t position = 0; position < text.size(); position += 8) {
    uint64_t word = 0;
    std::memcpy(&word, text.data() + position, 8);
    const auto exceeds = [](uint64_t bytes, uint64_t limit) {
      return ((bytes & ~kTopBits) + (0x7F - limit) * kEachByte) | bytes;
    };
    uint64_t odd = exceeds(word ^ ('0' * kEachByte), 9);
    if (allow_point) odd &= exceeds(word ^ ('.' * kEachByte), 0);
    others |= odd & (kTopBits >> (8 * (8 - std::min<size_t>(8, text.size() - position))));
  }
  return others == 0;
}

Spelling classify_number(std::string_view text, const Type& type, std::string_view format) {
  const bool has_comma = text.find(',') != kNone;
  const bool format_groups = format.find_first_of(",Gg") != kNone;
  const Spelling unusual =
      has_comma && !format_groups ? Spelling::AmbiguousComma : Spelling::NeedsFormat;

  take_one_of(text, "+-");
  const std::string_view leading = take_digits(text);
  size_t groups = 0;
  for (; take_one_of(text, ","); ++groups) {
    if (take_digits(text).size() != 3 || leading.size() > 3) return Spelling::AmbiguousComma;
  }
  const bool has_point = take_one_of(text, ".");
  const std::string_view fraction = take_digits(text);
  if (leading.empty() && fraction.empty()) return unusual;
  if (groups == 1 && !has_point && !format_groups) return Spelling::AmbiguousComma;

  if (take_one_of(text, "eE")) {
    take_one_of(text, "+-");
    // In an integer column this is how a spreadsheet shows a number whose digits it has lost.
    if (take_digits(text).empty() || type.is_integer()) return unusual;
  }
  if (!text.empty()) return unusual;
  if (!type.is_integer()) return Spelling::Clear;
  if (fraction.size() == 3 && groups == 0 && leading.size() <= 3) return Spelling::AmbiguousPoint;
  return fraction.find_first_not_of('0') == kNone ? Spelling::Clear : Spelling::Fraction;
}

bool is_plain_date(std::string_view text) {
  return text.size() >= 10 && text[4] == '-' && text[7] == '-';
}

Spelling classify_date(std::string_view text, std::string_view format) {
  if (is_plain_date(text)) return Spelling::Clear;
  if (!format.empty()) return Spelling::NeedsFormat;
  const size_t leading = take_digits(text).size();
  if (leading == 4) return Spelling::Clear;
  const bool numeric = leading > 0 && take_one_of(text, "/.-") && !take_digits(text).empty();
  return numeric ? Spelling::AmbiguousDate : Spelling::NeedsFormat;
}

Spelling classify(std::string_view text, const Type& type, std::string_view format) {
  const size_t first = text.find_first_not_of(' ');
  if (first == kNone) return Spelling::Blank;
  text = text.substr(first, text.find_last_not_of(' ') + 1 - first);
  if (type.is_numeric()) return classify_number(text, type, format);
  if (type.id == TypeId::Date || type.id == TypeId::Timestamp) return classify_date(text, format);
  const bool is_clock_time = text.size() >= 8 && text[2] == ':' && is_digit(text.back());
  const bool needs_format = type.id == TypeId::Time && !format.empty() && !is_clock_time;
  return needs_format ? Spelling::NeedsFormat : Spelling::Clear;
}

}  // namespace

std::vector<UnclearField> find_unclear_fields(std::span<const std::string_view> fields,
                                              const Type& type, std::string_view format) {
  std::vector<UnclearField> unclear;
  const auto screen = [&](auto is_plain) {
    for (uint32_t row = 0; row < fields.size(); ++row) {
      if (is_plain(fields[row])) [[likely]]
        continue;
      const Spelling spelling = classify(fields[row], type, format);
      if (spelling != Spelling::Clear) unclear.push_back({row, spelling});
    }
  };
  if (type.is_numeric()) {
    const bool allow_point = !type.is_integer();
    screen([=](std::string_view text) { return is_plain_number(text, allow_point); });
  } else {
    screen([](std::string_view text) { return is_plain_date(text); });
  }
  return unclear;
}

}  // namespace ampsim::amp
