#pragma once

#include <span>

#include "amp/load/field_dictionary.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "formats/delimited/record_splitter.hpp"
#include "plans/file_scan.hpp"

namespace ampsim::amp {

struct BadValue {
  uint32_t row;
  Error error;  // Its text does not say where the value stands.
};

// One field of many records as a column. A row that is added to `bad` holds anything.
Vector convert_fields(std::span<const formats::Field> fields, const plans::InputField& target,
                      FieldDictionary& dictionary, std::vector<BadValue>& bad);

}  // namespace ampsim::amp
