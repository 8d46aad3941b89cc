#include "pe/optimizer/indexes/index_access.hpp"

#include <algorithm>

#include "core/counted_size.hpp"
#include "core/row_hash.hpp"
#include "expr/build.hpp"
#include "pe/catalog/table.hpp"
#include "pe/optimizer/access/listed_keys.hpp"
#include "pe/optimizer/access/partition_elimination.hpp"
#include "pe/optimizer/estimates/selectivity.hpp"
#include "pe/optimizer/plan_scan.hpp"

namespace ampsim::pe::optimizer {
namespace {

// One secondary index, as a scan under some conditions sees it.
struct IndexPath {
  const SecondaryIndex* index = nullptr;
  std::vector<logical::Column> columns;  // The scan's, in the order in which the index holds them.
  std::vector<Expression> key;           // A constant for each indexed column, or none.
  Conditions key_conditions;
  bool is_covering = false;
  Size hits;  // The index rows that are read.
};

void find_key(const Conditions& conditions, IndexPath& path) {
  for (const logical::Column& column : std::span(path.columns).first(path.index->columns.size())) {
    const Expression* value = constant_equal_to(column.reference(), conditions);
    if (value == nullptr) return path.key.clear();
    path.key.push_back(*value);
  }
  for (size_t part = 0; part < path.key.size(); ++part) {
    path.key_conditions.push_back(
        expr::make_call("=", {path.columns[part].reference(), path.key[part]}));
  }
}

std::vector<IndexPath> usable_paths(const logical::TableScan& scan, const Conditions& conditions,
                                    const ColumnSet& needed, Size table_size,
                                    const Estimator& estimator) {
  const Table& table = *scan.table;
  std::vector<IndexPath> paths;
  for (const SecondaryIndex& index : table.secondary_indexes) {
    IndexPath path{&index, columns_at(scan, index_columns(table, index))};
    if (path.columns.empty()) continue;
    path.is_covering = std::ranges::all_of(scan.columns, [&](const logical::Column& column) {
      return !needed.contains(column.id) ||
             std::ranges::count(path.columns, column.id, &logical::Column::id) > 0;
    });
    find_key(conditions, path);
    // Without a primary index nothing leads back from the index to the table.
    if (!path.is_covering && (path.key.empty() || table.primary_index.empty())) continue;
    const Selectivity share = estimate_selectivity(path.key_conditions, estimator);
    path.hits = {std::max(table_size.rows * share.share, 1.0),
                 std::min(table_size.confidence, share.confidence)};
    if (index.unique && !path.key.empty()) path.hits = {};
    paths.push_back(std::move(path));
  }
  return paths;
}

// Costs are the blocks of the busiest AMP, as fractions, so that small tables compare sensibly.
class AccessCosts {
 public:
  AccessCosts(const Table& table, double result_bytes, uint32_t amp_count)
      : table_(table), result_bytes_(result_bytes), amp_count_(amp_count) {}

  double of_table(double rows) const {
    double row_bytes = kRowOverheadBytes;
    for (const TableColumn& column : table_.columns) row_bytes += expected_bytes(column.type);
    return blocks(rows * row_bytes);
  }

  double of_index(const IndexPath& path) const {
    // As on Teradata, a unique index with its whole key always wins.
    if (path.index->unique && !path.key.empty()) return 0;
    const double read = blocks(path.hits.rows * Stream{.columns = path.columns}.row_bytes());
    // What is read goes through a spool, and each row that is fetched costs a block.
    return path.is_covering ? read + 2 * blocks(result_bytes_)
                            : 3 * read + path.hits.rows / amp_count_;
  }

 private:
  double blocks(double bytes) const { return bytes / kBlockBytes / amp_count_; }

  const Table& table_;
  double result_bytes_;
  uint32_t amp_count_;
};

// Turns a stream that reads the table into one that reads the same columns from the index.
void read_index_instead(Stream& stream, const IndexPath& path, const Table& table,
                        const Estimator& estimator) {
  const auto& base = std::get<plans::TableScan>(stream.pipeline.source);
  plans::TableScan source{.table = base.table,
                          .segments = index_table(table, *path.index)->segments,
                          .types = types_of(stream.columns),
                          .unique_index = path.index->unique};
  source.secondary_index = path.index->number;
  for (const logical::Column& column : stream.columns) {
    source.columns.push_back(std::ranges::find(path.columns, column.id, &logical::Column::id) -
                             path.columns.begin());
  }
  if (!path.key.empty()) source.row_hash = constant_row_hash(path.key);
  // A non-unique index has each entry on the AMP of its row. A unique one hashes its key.
  if (path.index->unique) stream.placement = {.busiest_share = estimator.even_share()};
  if (path.index->unique && source.row_hash) {
    const uint32_t amp = amp_of(*source.row_hash, estimator.amp_count());
    stream.placement = Placement::on_amp(amp);
    std::erase_if(source.segments, [&](const plans::Segment& each) { return each.amp != amp; });
  }
  stream.pipeline.source = std::move(source);
}

// Spools, on the AMPs of the rows, the primary-index values that the index has for the key.
plans::SpoolLookup look_up(const Stream& rows, const IndexPath& path,
                           const logical::TableScan& scan, Planner& planner) {
  Stream entries{{rows.pipeline.source}, path.columns, rows.placement, path.hits};
  read_index_instead(entries, path, *scan.table, planner.estimator());
  entries.filter(path.key_conditions);
  ColumnSet primary_index;
  std::vector<Expression> values;
  for (const logical::Column& column : columns_at(scan, scan.table->primary_index)) {
    primary_index.insert(column.id);
    values.push_back(column.reference());
  }
  entries.keep_only(primary_index);
  const Stream spool = path.index->unique ? planner.steps().redistribute(std::move(entries), values)
                                          : planner.steps().spool(std::move(entries));
  return {std::get<plans::SpoolScan>(spool.pipeline.source), spool.locate(std::move(values))};
}

}  // namespace

Stream plan_table_access(const logical::TableScan& scan, const Conditions& conditions,
                         const ColumnSet& needed, Planner& planner) {
  const Table& table = *scan.table;
  Estimator& estimator = planner.estimator();
  // The paths are sized first, since planning the scan narrows what is known of its columns.
  const Size table_size = table.secondary_indexes.empty() ? Size() : estimator.scan(scan);
  const std::vector<IndexPath> paths =
      usable_paths(scan, conditions, needed, table_size, estimator);
  Stream stream = plan_scan(scan, conditions, needed, estimator, planner.settings());
  auto& source = std::get<plans::TableScan>(stream.pipeline.source);
  if (source.row_hash) return stream;
  source.lookup = look_up_listed_keys(scan, conditions, planner);
  if (paths.empty() || source.lookup) return stream;

  const AccessCosts costs(table, stream.size.rows * stream.row_bytes(), estimator.amp_count());
  const IndexPath& best = *std::ranges::min_element(
      paths, {}, [&](const IndexPath& path) { return costs.of_index(path); });
  if (costs.of_index(best) >=
      costs.of_table(table_size.rows * partitions_read(table, source).share))
    return stream;
  if (best.hits.rows < stream.size.rows) stream.size = best.hits;
  if (best.is_covering) {
    read_index_instead(stream, best, table, estimator);
    // A join would take a table scan to be ordered, and searchable, by the primary index.
    return planner.steps().spool(std::move(stream));
  }
  source.lookup = look_up(stream, best, scan, planner);
  source.secondary_index = best.index->number;
  source.unique_index = best.index->unique;
  return stream;
}

}  // namespace ampsim::pe::optimizer
