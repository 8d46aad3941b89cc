#pragma once

#include <optional>
#include <vector>

#include "core/settings.hpp"

namespace ampsim::cli {

struct SettingSources {
  std::string profile = "classic";
  std::optional<std::string> config_file;
  std::vector<std::pair<std::string, std::string>> assignments;

  // The profile, then a case's own settings, the file and the assignments; the last one wins.
  Settings resolve(std::string_view case_settings = {}) const;
};

}  // namespace ampsim::cli
