#pragma once

// What the busiest AMP pays, in roughly nanoseconds of this engine. Only the ratios matter.
namespace ampsim::pe::optimizer::cost {

inline constexpr double kStep = 5000;
inline constexpr double kScanRow = 1;
inline constexpr double kScanByte = 0.01;  // Counted I/O: a scan pays for whole rows.
inline constexpr double kLookup = 600;     // One row hash, and the block that holds it.
inline constexpr double kSendRow = 2;
inline constexpr double kMoveByte = 0.15;  // Paid by sender and receiver alike.
inline constexpr double kSpoolByte = 0.1;
inline constexpr double kBuildRow = 6;
inline constexpr double kProbeRow = 1.5;
inline constexpr double kCacheMiss = 10;
inline constexpr double kSortRow = 10;
inline constexpr double kMergeRow = 2;
inline constexpr double kRangeSearch = 40;
inline constexpr double kMatch = 3;
// A method that is switched off is still used where no other can do the join.
inline constexpr double kSwitchedOff = 1e14;

}  // namespace ampsim::pe::optimizer::cost
