#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/vector.hpp"
#include "formats/delimited/record_splitter.hpp"
#include "plans/file_scan.hpp"

namespace ampsim::amp {

// Codes the values of a text field that has only a few short ones, such as a status. Each is then
// checked once, and its rows cross the BYNET as one byte each.
class FieldDictionary {
 public:
  // Nothing, now and from then on, once the values prove too many, too long or unfit for the
  // column. NULL counts as the empty text. The fields must be padded like a Buffer.
  std::optional<Vector> encode(std::span<const formats::Field> fields,
                               const plans::InputField& target);

 private:
  static constexpr size_t kLongestValue = 31;
  static constexpr size_t kMostValues = 128;
  // So sparse that nearly every search ends at its first slot.
  static constexpr int kSlotBits = 11;

  // The text, zeros, and in the last byte its length.
  using Key = std::array<uint64_t, 4>;

  static Key key_of(formats::Field field);
  bool assign_codes(std::span<const formats::Field> fields, int8_t* codes);
  bool convert_values(const plans::InputField& target);

  bool given_up_ = false;
  std::vector<int8_t> slots_;  // A value's code, or -1.
  std::vector<Key> keys_;
  std::vector<std::string> values_;
  TextPoolPointer pool_;  // The values as the column holds them.
};

}  // namespace ampsim::amp
