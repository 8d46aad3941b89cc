#include "cli/setting_sources.hpp"

#include "bteq/lines.hpp"
#include "core/error.hpp"
#include "tuning/shipped_files.hpp"

namespace ampsim::cli {

Settings SettingSources::resolve(std::string_view case_settings) const {
  const std::string path = fmt::format("profiles/{}.toml", profile);
  const std::optional<std::string_view> text = tuning::find_shipped_file(path);
  if (!text) {
    fail(ErrorCode::BadSetting, "There is no profile '{}'. Choose classic or modern.", profile);
  }
  Settings settings;
  settings.apply_toml(*text, path);
  settings.apply_toml(case_settings, "the case's settings");
  if (config_file) settings.apply_toml(bteq::read_file(*config_file), *config_file);
  for (const auto& [key, value] : assignments) settings.set(key, value);
  return settings;
}

}  // namespace ampsim::cli
