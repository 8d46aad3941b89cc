#pragma once

#include <fmt/core.h>

#include <string_view>

// Diagnostics on standard error, each line with its rank. SPDLOG_LEVEL=debug shows more.
namespace ampsim {

enum class LogLevel { Debug, Info, Warning, Error };

void start_logging(int rank);
void write_log(LogLevel level, fmt::string_view format, fmt::format_args arguments);

template <class... Arguments>
void log(LogLevel level, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  write_log(level, format, fmt::make_format_args(arguments...));
}

}  // namespace ampsim
