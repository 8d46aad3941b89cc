#include "pe/dispatcher/hot_keys.hpp"

#include <algorithm>

#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "pe/dispatcher/dispatcher.hpp"
#include "plans/step_record.hpp"

namespace ampsim::pe {
namespace {

using plans::AmpMeters;

// An AMP is hot with a quarter more rows than the average, unless chance could explain them.
constexpr double kHotExcessShare = 0.25;
constexpr double kLeastHotExcessRows = 100;
constexpr size_t kMostHotAmps = 3;

std::vector<AmpMeters> hot_amps(std::span<const AmpMeters> amps, uint32_t amp_count) {
  const double average = static_cast<double>(plans::total(amps, &AmpMeters::rows_kept)) / amp_count;
  const double hot_rows = average + std::max(kHotExcessShare * average, kLeastHotExcessRows);
  std::vector<AmpMeters> hot;
  std::copy_if(amps.begin(), amps.end(), std::back_inserter(hot), [&](const AmpMeters& amp) {
    return static_cast<double>(amp.rows_kept) >= hot_rows;
  });
  std::stable_sort(hot.begin(), hot.end(), [](const AmpMeters& left, const AmpMeters& right) {
    return left.rows_kept > right.rows_kept;
  });
  hot.resize(std::min(hot.size(), kMostHotAmps));
  return hot;
}

// The segments that the step wrote on an AMP. Small old ones may have been merged into them.
std::vector<plans::Segment> new_segments(const plans::TableSink& sink, const plans::Report& report,
                                         uint32_t amp) {
  std::vector<plans::Segment> written;
  for (const plans::TableChange& change : report.changes) {
    if (change.amp == amp) written = change.segments;
  }
  for (const plans::Segment& old : sink.segments) {
    if (old.amp != amp) continue;
    std::erase_if(written, [&](const plans::Segment& segment) { return segment.file == old.file; });
  }
  return written;
}

// Reads back the rows that the step left on an AMP. It has no key if no key placed them.
plans::HotKeySearch search_for(const plans::Step& step, const plans::Report& report,
                               const AmpMeters& amp) {
  plans::HotKeySearch search{.amp = amp.amp, .row_count = amp.rows_kept};
  if (const auto* spool = std::get_if<plans::SpoolSink>(&step.sink)) {
    if (spool->movement != plans::Movement::Redistribute ||
        std::any_of(spool->keys.begin(), spool->keys.end(), expr::is_volatile)) {
      return search;
    }
    search.rows = plans::SpoolScan{spool->spool, plans::output_types(step.pipeline)};
    search.key = spool->keys;
  } else if (const auto* table = std::get_if<plans::TableSink>(&step.sink)) {
    plans::TableScan scan{.table = table->table,
                          .segments = new_segments(*table, report, amp.amp),
                          .columns = table->primary_index};
    for (const uint32_t column : table->primary_index) {
      scan.types.push_back(table->types[column]);
      search.key.push_back(
          expr::make_column(search.key.size(), table->types[column], table->column_names[column]));
    }
    search.rows = std::move(scan);
  }
  return search;
}

}  // namespace

std::vector<plans::HotKey> find_hot_keys(Dispatcher& dispatcher, const plans::Step& step,
                                         const plans::Report& report, uint32_t amp_count) {
  plans::FindHotKeys command;
  for (const AmpMeters& amp : hot_amps(report.amps, amp_count)) {
    plans::HotKeySearch search = search_for(step, report, amp);
    if (!search.key.empty()) command.searches.push_back(std::move(search));
  }
  if (command.searches.empty()) return {};
  // A diagnosis that fails must not fail the statement.
  std::vector<Batch> no_answer;
  std::vector<plans::HotKey> keys = dispatcher.try_send(command, no_answer).hot_keys;
  std::stable_sort(keys.begin(), keys.end(),
                   [](const plans::HotKey& left, const plans::HotKey& right) {
                     return std::pair(right.rows, left.amp) < std::pair(left.rows, right.amp);
                   });
  return keys;
}

}  // namespace ampsim::pe
