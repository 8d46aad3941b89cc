#include "cli/setting_sources.hpp"

#include "bteq/lines.hpp"
#include "tuning/shipped_files.hpp"

namespace ampsim::cli {

Settings SettingSources::resolve(std::string_view case_settings) const {
  Settings settings;
  settings.apply_toml(tuning::shipped_profile(profile), profile);
  settings.apply_toml(case_settings, "the case's settings");
  if (config_file) settings.apply_toml(bteq::read_file(*config_file), *config_file);
  for (const auto& [key, value] : assignments) settings.set(key, value);
  return settings;
}

}  // namespace ampsim::cli
