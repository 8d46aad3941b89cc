#pragma once

#include <span>
#include <variant>

#include "amp/load/field_dictionary.hpp"
#include "amp/load/moment_speller.hpp"
#include "amp/load/number_speller.hpp"
#include "core/vector.hpp"

namespace ampsim::amp {

struct BadValue {
  uint32_t row;
  Error error;  // Its text does not say where the value stands.
};

// Turns one field of many records into a column.
class FieldConverter {
 public:
  FieldConverter(const plans::InputField& target, const plans::Notation& notation, char delimiter);

  // A row that is added to `bad` holds anything.
  Vector convert(std::span<const formats::Field> fields, std::vector<BadValue>& bad);

 private:
  const plans::InputField& target_;
  // Nothing for an INTERVAL, which has one spelling.
  std::variant<std::monostate, FieldDictionary, NumberSpeller, MomentSpeller> reader_;
};

}  // namespace ampsim::amp
