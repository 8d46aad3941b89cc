#include "core/log.hpp"

#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <array>

namespace ampsim {

void start_logging(int rank) {
  spdlog::set_default_logger(spdlog::stderr_color_st("ampsim"));
  spdlog::set_pattern(fmt::format("%H:%M:%S.%e rank {} %^%l%$: %v", rank));
  spdlog::cfg::load_env_levels();
}

void write_log(LogLevel level, fmt::string_view format, fmt::format_args arguments) {
  static constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info,
                                      spdlog::level::warn, spdlog::level::err};
  const spdlog::level::level_enum native = kLevels[static_cast<int>(level)];
  if (!spdlog::should_log(native)) return;
  const std::string line = fmt::vformat(format, arguments);
  spdlog::default_logger_raw()->log(native, spdlog::string_view_t(line));
}

}  // namespace ampsim
