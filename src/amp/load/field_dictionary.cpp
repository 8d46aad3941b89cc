#include "amp/load/field_dictionary.hpp"

#include <bit>

#include "expr/values/parse.hpp"

namespace ampsim::amp {

FieldDictionary::Key FieldDictionary::key_of(formats::Field field) {
  static_assert(std::endian::native == std::endian::little);
  // A window on this keeps the first bytes of a key, without a branch on their number.
  static constexpr std::array<uint64_t, 8> kMasks{~0ULL, ~0ULL, ~0ULL, ~0ULL};
  Key key{};
  if (formats::is_null(field)) return key;
  Key mask;
  std::memcpy(&key, field.data(), sizeof key);
  std::memcpy(&mask, reinterpret_cast<const char*>(&kMasks) + sizeof key - field.size(),
              sizeof mask);
  return {key[0] & mask[0], key[1] & mask[1], key[2] & mask[2],
          (key[3] & mask[3]) | uint64_t{field.size()} << 56};
}

std::optional<Vector> FieldDictionary::encode(std::span<const formats::Field> fields,
                                              const plans::InputField& target) {
  Buffer<int8_t> codes(fields.size());
  given_up_ = given_up_ || !assign_codes(fields, codes.data()) || !convert_values(target);
  if (given_up_) return {};
  return Vector::of_text(pool_, Vector(codes));
}

bool FieldDictionary::assign_codes(std::span<const formats::Field> fields, int8_t* codes) {
  slots_.resize(size_t{1} << kSlotBits, -1);
  for (size_t row = 0; row < fields.size(); ++row) {
    if (fields[row].size() > kLongestValue) return false;
    const Key key = key_of(fields[row]);
    const auto differs = [&](const Key& other) {
      return ((key[0] ^ other[0]) | (key[1] ^ other[1]) | (key[2] ^ other[2]) |
              (key[3] ^ other[3])) != 0;
    };
    size_t slot =
        (key[0] + 3 * key[1] + 5 * key[2] + 7 * key[3]) * 0x9E3779B97F4A7C15ULL >> (64 - kSlotBits);
    while (slots_[slot] >= 0 && differs(keys_[slots_[slot]]))
      slot = (slot + 1) % (size_t{1} << kSlotBits);
    if (slots_[slot] < 0) [[unlikely]] {
      if (keys_.size() == kMostValues) return false;
      slots_[slot] = static_cast<int8_t>(keys_.size());
      keys_.push_back(key);
      values_.emplace_back(fields[row]);
    }
    codes[row] = slots_[slot];
  }
  return true;
}

bool FieldDictionary::convert_values(const plans::InputField& target) {
  if (pool_ && pool_->size() == values_.size()) return true;
  const std::vector<std::string_view> texts(values_.begin(), values_.end());
  const expr::Converted converted = expr::parse_column(texts, {}, target.type, target.conversion);
  if (!converted.problems.empty()) return false;
  const TextReader held(converted.values);
  TextPoolBuilder pool;
  for (size_t code = 0; code < texts.size(); ++code) pool.add(held[code]);
  pool_ = pool.finish(true);
  return true;
}

}  // namespace ampsim::amp
