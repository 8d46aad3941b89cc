#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace ampsim::tuning {

struct ShippedFile {
  std::string_view path;  // Under configs/, such as "profiles/classic.toml".
  std::string_view text;
};

// The files built into the binary, ordered by path. cmake/embed.cmake generates the definition.
std::span<const ShippedFile> shipped_files();

std::optional<std::string_view> find_shipped_file(std::string_view path);

}  // namespace ampsim::tuning
