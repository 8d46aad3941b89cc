#include "pe/changes/derived_rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "expr/build.hpp"

namespace ampsim::pe::changes {
namespace {

using expr::Expression;

// Values that agree only if the columns are the same to the letter and the trailing blank.
Expressions exact_keys(const Expressions& columns) {
  Expressions keys = columns;
  for (const Expression& column : columns) {
    if (!column.type.is_character()) continue;
    Type exact = column.type;
    exact.case_specific = true;
    if (exact != column.type) keys.push_back(expr::make_cast(column, exact));
    if (exact.is_variable_length()) keys.push_back(expr::make_call("character_length", {column}));
  }
  return keys;
}

logical::Query keep_matches(logical::Query rows, const Expressions& keys, logical::Query other,
                            const Expressions& other_keys) {
  return join_with(std::move(rows),
                   {logical::JoinKind::Semi, all_pairs("is_not_distinct", keys, other_keys)},
                   std::move(other));
}

// One of the stored rows for each of `wanted`. Equal rows are told apart by numbering them on both
// sides, so that if three are stored and two wanted, two are found.
logical::Query find_each_once(logical::Query stored, logical::Query wanted,
                              logical::ColumnMaker& ids) {
  Expressions keys = exact_keys(pick(stored.columns, positions_from(0, wanted.columns.size())));
  logical::Query again = read_again(wanted, ids);
  const Expressions again_keys = exact_keys(again.columns);
  stored = keep_matches(std::move(stored), keys, std::move(again), again_keys);
  Expressions wanted_keys = exact_keys(wanted.columns);
  const auto row_number = plans::WindowFunction::RowNumber;
  keys.push_back(add_numbering(stored, row_number, keys, {}, ids));
  wanted_keys.push_back(add_numbering(wanted, row_number, wanted_keys, {}, ids));
  return keep_matches(std::move(stored), keys, std::move(wanted), wanted_keys);
}

// Where in an index's rows the base table's primary index is.
Positions primary_index_places(const Table& table, const Positions& index_columns) {
  Positions places;
  for (const uint32_t position : table.primary_index) {
    places.push_back(std::find(index_columns.begin(), index_columns.end(), position) -
                     index_columns.begin());
  }
  return places;
}

// `identity` tells one of the index's rows from all others, unless it is empty.
logical::Query find_index_rows(const Table& index, const Positions& identity, logical::Query wanted,
                               logical::ColumnMaker& ids) {
  // The rows of a non-unique index are not where the hash of its columns would put them.
  auto scanned = std::make_shared<Table>(index);
  if (!index.unique_primary_index) scanned->primary_index.clear();
  logical::Query stored = scan_with_row_ids(scanned, ids);
  std::get<logical::TableScan>(stored.root.operation).alias = index_label(index);
  if (identity.empty()) return find_each_once(std::move(stored), std::move(wanted), ids);
  const Expressions keys = pick(stored.columns, identity);
  const Expressions wanted_keys = pick(wanted.columns, identity);
  return keep_matches(std::move(stored), keys, std::move(wanted), wanted_keys);
}

}  // namespace

Delta index_delta(Delta& base, const SecondaryIndex& index, logical::ColumnMaker& ids) {
  const Table& table = *base.table;
  const Positions columns = index_columns(table, index);
  const Positions primary_index = primary_index_places(table, columns);
  Delta delta{index_table(table, index)};
  if (index.unique) {
    delta.duplicate_rows = plans::DuplicateRows::Drop;
  } else {
    for (const uint32_t place : primary_index) {
      const TableColumn& column = delta.table->columns[place];
      delta.hash_by.push_back(expr::make_column(place, column.type, column.name));
    }
  }
  if (base.new_rows) delta.new_rows = keep_columns(read_again(*base.new_rows, ids), columns);
  if (base.old_rows) {
    Positions identity = table.unique_primary_index ? primary_index : Positions();
    if (index.unique) identity = delta.table->primary_index;
    delta.old_rows = find_index_rows(*delta.table, identity,
                                     keep_columns(read_again(*base.old_rows, ids), columns), ids);
  }
  return delta;
}

Delta join_index_delta(Delta& base, const join_indexes::JoinIndex& index, size_t table,
                       logical::ColumnMaker& ids) {
  const auto joined = [&](logical::Query& rows) {
    std::vector<logical::Query> sources = scan_tables(index.join, ids);
    sources[table] =
        keep_columns(read_again(rows, ids), positions_from(0, base.table->columns.size()));
    return join_rows(index.join, std::move(sources), ids);
  };
  Delta delta{index.table};
  if (base.new_rows) delta.new_rows = joined(*base.new_rows);
  if (base.old_rows) {
    delta.old_rows =
        find_each_once(scan_with_row_ids(index.table, ids), joined(*base.old_rows), ids);
  }
  return delta;
}

std::string index_label(const Table& index) {
  return fmt::format("{}index # {}", index.unique_primary_index ? "unique " : "",
                     index.index_number);
}

}  // namespace ampsim::pe::changes
