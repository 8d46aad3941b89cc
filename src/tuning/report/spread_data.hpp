#pragma once

#include <nlohmann/json.hpp>
#include <span>

#include "core/statement_result.hpp"

// Numbers as the pages take them.
namespace ampsim::tuning {

struct AmpValue {
  uint32_t amp = 0;
  double value = 0;
};

// How a quantity lies over the AMPs: its `total`, the `most` on one and that `amp`, and `cells`.
// A cell is the most on any of `group_size` neighbouring AMPs, so one hot AMP never averages away.
// The cells start at group `first`. `values` are in order of AMP, and may leave some out.
nlohmann::json spread_data(std::span<const AmpValue> values, uint32_t group_size);

// The least power of two that puts the AMPs into so many groups or fewer.
uint32_t group_size_for(uint32_t amp_count, uint64_t most_groups);

// Whole numbers stay as they are. Times lose digits that are only noise, and would fill the file.
nlohmann::json short_number(double value);

// Under the keys of `--format jsonl`.
nlohmann::json figures_data(const Figures& figures);
// The key, label, kind and unit of each of those figures.
nlohmann::json measures_data();

}  // namespace ampsim::tuning
