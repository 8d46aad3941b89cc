#include "tuning/shipped_files.hpp"

#include "core/error.hpp"

namespace ampsim::tuning {

std::optional<std::string_view> find_shipped_file(std::string_view path) {
  for (const ShippedFile& file : shipped_files()) {
    if (file.path == path) return file.text;
  }
  return std::nullopt;
}

std::string_view shipped_profile(std::string_view name) {
  const auto text = find_shipped_file(fmt::format("profiles/{}.toml", name));
  if (!text) {
    fail(ErrorCode::BadSetting, "There is no profile '{}'. Choose classic or modern.", name);
  }
  return *text;
}

}  // namespace ampsim::tuning
