#pragma once

#include <string>
#include <variant>
#include <vector>

#include "amp/storage/files/file_format.hpp"
#include "core/buffer.hpp"

namespace ampsim::amp {

// For people and their tools. The engine reads only the directory.
struct Attribute {
  const char* name;
  std::variant<int64_t, std::string> value;
};

// An array that is yet to be written. HDF5 shows an element of over 8 bytes as a row of 64-bit
// words.
struct Array {
  std::string name;
  ArrayEntry entry;
  Buffer<std::byte> bytes;
  bool is_unsigned = false;
  std::vector<Attribute> attributes;

  template <class Element>
  static Array of(ArrayRole role, const std::string& name, const Buffer<Element>& elements) {
    return {.name = name,
            .entry = {.role = role, .element_bytes = sizeof(Element)},
            .bytes = elements.template as<std::byte>(),
            .is_unsigned = std::is_unsigned_v<Element>};
  }
};

struct FileContents {
  uint64_t rows = 0;
  std::vector<Attribute> attributes;
  std::vector<Array> arrays;
};

}  // namespace ampsim::amp
