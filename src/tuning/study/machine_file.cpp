#include "tuning/study/machine_file.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "bteq/lines.hpp"
#include "core/error.hpp"
#include "core/row_hash.hpp"
#include "formats/replacing_file.hpp"
#include "formats/result_writer.hpp"
#include "tuning/study/definition/toml_section.hpp"

namespace ampsim::tuning::study {
namespace {

constexpr std::string_view kMachineHeading = "# Measured by ampsim calibrate.";

}  // namespace

std::string machine_file_text(const Network& network, std::span<const Host> hosts) {
  std::vector<std::string> names;
  for (const Host& host : hosts) names.push_back(formats::json_string(host.name));
  return fmt::format(R"({}
hosts = [{}]
ranks = {}
# To broadcast a step and gather its reports.
dispatch_s = {:.3e}
# Of an all-to-all exchange that carries next to nothing.
latency_s = {:.3e}
# What each rank sends in an all-to-all, while it receives as much.
bandwidth_bytes_per_s = {:.3e}
)",
                     kMachineHeading, fmt::join(names, ", "), network.ranks,
                     network.dispatch_seconds, network.latency_seconds, network.bytes_per_second);
}

void write_machine_file(const std::string& path, const std::string& text) {
  if (std::filesystem::is_regular_file(path) && !std::filesystem::is_empty(path) &&
      !bteq::read_file(path).starts_with(kMachineHeading)) {
    fail(ErrorCode::BadFile, "'{}' was not written by calibrate, so it is not replaced.", path);
  }
  formats::ReplacingFile file(path);
  file.write(text);
  file.commit();
}

Network read_machine_file(const std::string& path) {
  const TomlSection file(bteq::read_file(path), path);
  file.allow_only({"hosts", "ranks", "dispatch_s", "latency_s", "bandwidth_bytes_per_s"});
  const auto required = [&](std::string_view key, Bounds bounds) {
    const std::optional<double> number = file.number(key, bounds);
    if (!number) file.refuse(key, "is missing. 'ampsim calibrate' writes a whole machine file.");
    return *number;
  };
  return {.ranks = static_cast<uint32_t>(required("ranks", {2, kMaxAmps, true})),
          .dispatch_seconds = required("dispatch_s", {0, 60}),
          .latency_seconds = required("latency_s", {0, 60}),
          .bytes_per_second = required("bandwidth_bytes_per_s", {1, 1e15})};
}

}  // namespace ampsim::tuning::study
