#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ampsim {

enum class SessionMode : uint8_t { Teradata, Ansi };

// settings.cpp gives each its key; docs/settings.md says what each does.
struct Settings {
  uint64_t spool_limit = UINT64_MAX;

  SessionMode session_mode = SessionMode::Teradata;
  bool cut_long_text = false;
  bool round_halfway_up = false;

  bool fuse_local_steps = false;

  // Fails, naming the nearest key, if `key` is unknown or `value` does not suit it.
  void set(std::string_view key, std::string_view value);
  // `origin` names the text in messages.
  void apply_toml(std::string_view text, const std::string& origin);
};

// "64MB", "1.5GB", "4096". A unit is a power of 1,024.
uint64_t parse_byte_size(std::string_view text);

}  // namespace ampsim
