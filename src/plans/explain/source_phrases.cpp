#include "plans/explain/source_phrases.hpp"

#include <fmt/core.h>

#include "core/overloaded.hpp"
#include "core/readable.hpp"

namespace ampsim::plans {
namespace {

std::string index_path(const TableScan& scan) {
  std::string index =
      fmt::format("{}index # {}", scan.unique_index ? "unique " : "", scan.secondary_index);
  if (scan.row_hash) return index;
  if (!scan.lookup) return "a traversal of " + index + " without accessing the base table";
  return fmt::format("the rows that {} names in Spool {}", index, scan.lookup->spool.spool);
}

std::string access_path(const TableScan& scan) {
  if (scan.secondary_index != 0) return index_path(scan);
  if (scan.row_hash) return scan.unique_index ? "the unique primary index" : "the primary index";
  if (scan.lookup && !scan.lookup->level) {
    return fmt::format("the primary index values in Spool {}", scan.lookup->spool.spool);
  }
  return scan.order == ScanOrder::Any ? "an all-rows scan" : "a RowHash match scan";
}

}  // namespace

std::string name_of(const Source& source) {
  return std::visit(
      Overloaded{
          [](const TableScan& scan) { return scan.table; },
          [](const SpoolScan& scan) { return fmt::format("Spool {}", scan.spool); },
          [](const SeriesScan& scan) {
            return fmt::format("SERIES({}, {})", scan.first, scan.last);
          },
          [](const ValuesScan& scan) { return readable_count(scan.rows.size(), "given row"); },
          [](const FileScan& scan) {
            return scan.files.size() == 1 ? "the file " + scan.files[0].name
                                          : readable_count(scan.files.size(), "file");
          }},
      source);
}

std::string partitions_read(const Source& source) {
  const auto* scan = std::get_if<TableScan>(&source);
  if (scan == nullptr || !scan->partitions) return "";
  double count = 0;
  for (const PartitionRange& range : *scan->partitions) count += range.last - range.first + 1;
  return count == 1 ? "a single partition of " : readable_count(count, "partition") + " of ";
}

std::vector<std::string> access_phrases(const Source& source) {
  if (std::holds_alternative<SpoolScan>(source)) return {"by way of an all-rows scan"};
  const auto* scan = std::get_if<TableScan>(&source);
  if (scan == nullptr) return {};
  std::vector<std::string> phrases{"by way of " + access_path(*scan)};
  if (scan->window_partitions > 0) {
    phrases.push_back("in windows of " + readable_count(scan->window_partitions, "partition"));
  }
  if (scan->lookup && scan->lookup->level) {
    phrases.emplace_back("enhanced by dynamic partition elimination");
    phrases.push_back(fmt::format("from Spool {}", scan->lookup->spool.spool));
  }
  if (!scan->bounds.empty() || !scan->extremes.empty())
    phrases.emplace_back("skipping blocks by their minima and maxima");
  return phrases;
}

}  // namespace ampsim::plans
