#include "tuning/shipped_files.hpp"

namespace ampsim::tuning {

std::optional<std::string_view> find_shipped_file(std::string_view path) {
  for (const ShippedFile& file : shipped_files()) {
    if (file.path == path) return file.text;
  }
  return std::nullopt;
}

}  // namespace ampsim::tuning
