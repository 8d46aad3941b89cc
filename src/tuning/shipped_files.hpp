#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace ampsim::tuning {

struct ShippedFile {
  std::string_view path;
  std::string_view text;
};

// The files built into the binary. cmake/embed.cmake generates the definitions.
// Ordered by their paths under configs/, such as "profiles/classic.toml".
std::span<const ShippedFile> shipped_files();
// Scripts, styles and HTML by their paths under src/tuning/, and "chart.min.js".
std::span<const ShippedFile> page_files();

std::optional<std::string_view> find_shipped_file(std::string_view path);

// Its settings as TOML. Fails if there is no such profile.
std::string_view shipped_profile(std::string_view name);

}  // namespace ampsim::tuning
