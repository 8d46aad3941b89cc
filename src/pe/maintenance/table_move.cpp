#include "pe/maintenance/table_move.hpp"

#include "expr/build.hpp"
#include "pe/changes/row_sets.hpp"
#include "pe/dispatcher/dispatcher.hpp"
#include "pe/optimizer/steps/slicer.hpp"

// The optimizer knows only one map, so these few steps are planned here. The rows met the table's
// constraints when they were stored, and none is tested again.
namespace ampsim::pe {
namespace {

constexpr plans::SpoolId kMovingRows = 2;

// The given columns of the table, then those like kRowIdColumn, which are BIGINT.
plans::TableScan scan_of(const Table& table, const changes::Positions& columns) {
  plans::TableScan scan{.table = table.full_name(), .segments = table.segments, .columns = columns};
  for (const uint32_t position : columns) {
    scan.types.push_back(position < table.columns.size() ? table.columns[position].type : kBigInt);
  }
  return scan;
}

class TableMover {
 public:
  TableMover(Dispatcher& dispatcher, const Settings& settings, DatabaseProperties& next)
      : dispatcher_(dispatcher), settings_(settings), next_(next) {}

  std::vector<plans::Segment> move_rows(const Table& table) {
    const auto width = static_cast<uint32_t>(table.columns.size());
    changes::Positions columns = changes::positions_from(0, width);
    plans::TableSink sink = sink_of(table);
    if (!table.partitioning.empty()) {
      // A row keeps its partition, whatever the expression would give in this session.
      columns.push_back(plans::kPartitionColumn);
      sink.partition = expr::make_column(width, kBigInt, "PARTITION");
    }
    changes::Positions key = table.primary_index;
    if (key.empty()) {
      // Without a primary index any AMP will do, and the hash of the row id spreads rows evenly.
      key = changes::positions_from(columns.size(), 1);
      columns.push_back(plans::kRowIdColumn);
    }
    plans::TableScan scan = scan_of(table, columns);
    scan.on_former_map = true;
    return redistribute_and_store(std::move(scan), key, std::move(sink));
  }

  std::vector<plans::Segment> build_index(const Table& table, const SecondaryIndex& index) {
    const TablePointer entries = index_table(table, index);
    plans::TableScan scan = scan_of(table, index_columns(table, index));
    if (!index.unique) return store({.pipeline = {std::move(scan)}, .sink = sink_of(*entries)});
    return redistribute_and_store(std::move(scan), entries->primary_index, sink_of(*entries));
  }

 private:
  plans::TableSink sink_of(const Table& table) {
    plans::TableSink sink{.table = table.full_name(),
                          .primary_index = table.primary_index,
                          .write_id = next_.next_write_id++};
    for (const TableColumn& column : table.columns) {
      sink.column_names.push_back(column.name);
      sink.types.push_back(column.type);
    }
    return sink;
  }

  std::vector<plans::Segment> redistribute_and_store(plans::TableScan scan,
                                                     const changes::Positions& key,
                                                     plans::TableSink sink) {
    const plans::SpoolScan arrived{kMovingRows, scan.types};
    plans::SpoolSink spool{kMovingRows, plans::Movement::Redistribute};
    double rows = 0;
    for (const plans::Segment& segment : scan.segments) rows += static_cast<double>(segment.rows);
    spool.slices =
        optimizer::Slicer::slices_for(rows / next_.amp_count / optimizer::kStoredSliceCoarseness,
                                      settings_.slice_rows, next_.amp_count);
    for (const uint32_t place : key) {
      spool.keys.push_back(expr::make_column(place, scan.types[place], "key"));
    }
    send({.pipeline = {std::move(scan)}, .sink = std::move(spool)});
    return store({.pipeline = {arrived}, .sink = std::move(sink), .last_use = {kMovingRows}});
  }

  std::vector<plans::Segment> store(plans::Step step) {
    std::vector<plans::Segment> segments;
    for (const plans::TableChange& change : send(std::move(step)).changes) {
      segments.insert(segments.end(), change.segments.begin(), change.segments.end());
    }
    return segments;
  }

  plans::Report send(plans::Step step) {
    return dispatcher_.send(
        plans::RunStep{.step = std::move(step), .room = plans::room_limits_of(settings_)});
  }

  Dispatcher& dispatcher_;
  const Settings& settings_;
  DatabaseProperties& next_;
};

}  // namespace

TablePointer move_table(const Table& table, Dispatcher& dispatcher, const Settings& settings,
                        DatabaseProperties& next) {
  const auto moved = std::make_shared<Table>(table);
  if (table.segments.empty()) return moved;
  TableMover mover(dispatcher, settings, next);
  moved->segments = mover.move_rows(table);
  ensure(moved->row_count() == table.row_count(), "a reconfig keeps every row");
  for (const SecondaryIndex& index : table.secondary_indexes) {
    moved->segments_of(index.number) = mover.build_index(*moved, index);
  }
  return moved;
}

}  // namespace ampsim::pe
