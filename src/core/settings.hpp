#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ampsim {

enum class SessionMode : uint8_t { Teradata, Ansi };

// settings.cpp gives each its key; docs/settings.md says what each does.
struct Settings {
  uint64_t spool_limit = UINT64_MAX;
  std::optional<uint64_t> memory_limit;
  std::optional<uint64_t> spill_limit;
  std::string spill_folder;

  bool query_log = true;
  uint64_t query_log_size = 256 << 20;

  SessionMode session_mode = SessionMode::Teradata;
  bool cut_long_text = false;
  bool round_halfway_up = false;

  bool hash_join = true;
  bool merge_join = true;
  bool rowkey_join = true;
  bool sliding_window_join = true;
  bool partitioned_spool = true;
  bool nested_join = true;
  bool product_join = true;
  bool dynamic_partition_elimination = true;
  uint64_t hash_join_memory = 256 << 10;
  uint32_t partition_contexts = 8;
  uint32_t slice_rows = 32768;

  // The cures that the modern profile turns on.
  bool keep_hot_keys_local = false;
  bool join_filters = false;
  bool run_time_values = false;
  bool like_closure = false;
  bool replan = false;
  bool extrapolate_statistics = false;
  bool hashed_duplicate_check = false;
  bool cost_hash_collisions = false;
  bool block_skipping = false;
  bool fuse_local_steps = false;
  bool early_qualify = false;
  bool range_join = false;

  // Fails, naming the nearest key, if `key` is unknown or `value` does not suit it.
  void set(std::string_view key, std::string_view value);
  // `origin` names the text in messages.
  void apply_toml(std::string_view text, const std::string& origin);
};

// "64MB", "1.5GB", "4096". A unit is a power of 1,024.
uint64_t parse_byte_size(std::string_view text);

}  // namespace ampsim
