#include "pe/changes/row_faults.hpp"

#include "expr/build.hpp"
#include "pe/changes/constraints.hpp"

namespace ampsim::pe::changes {
namespace {

using expr::Expression;
using expr::make_call;
using expr::make_integer;

// Columns on which no two rows may agree.
struct UniqueKey {
  Positions columns;
  int64_t fault = 0;
};

std::vector<UniqueKey> unique_keys(const Edit& edit, bool with_unique_indexes) {
  const Table& table = *edit.table;
  std::vector<UniqueKey> keys;
  if (table.unique_primary_index) {
    keys.push_back({table.primary_index, static_cast<int>(ErrorCode::DuplicatePrimaryKey)});
  } else if (edit.duplicate_rows == plans::DuplicateRows::Fail) {
    keys.push_back(
        {positions_from(0, table.columns.size()), static_cast<int>(ErrorCode::DuplicateRow)});
  }
  for (const SecondaryIndex& index : table.secondary_indexes) {
    if (!index.unique || !with_unique_indexes) continue;
    keys.push_back({index.columns, index.number * kFaultsPerIndex +
                                       static_cast<int>(ErrorCode::DuplicateSecondaryKey)});
  }
  std::erase_if(keys, [&](const UniqueKey& key) { return !edit.touches(key.columns); });
  return keys;
}

class FaultFinder {
 public:
  FaultFinder(Edit& edit, logical::ColumnMaker& ids)
      : edit_(edit),
        ids_(ids),
        drops_duplicates_(edit.duplicate_rows == plans::DuplicateRows::Drop) {
    // Each value is read several times below, and must be computed only once.
    for (Expression& value : edit.rows.columns) value = add_column(edit.rows, value, ids);
    values_ = pick(edit.rows.columns, positions_from(0, edit.table->columns.size()));
  }

  const Expression& fault() const { return fault_; }

  void find_broken_constraints(const StatementContext& context) {
    for (const plans::RowCheck& check : row_checks(*edit_.table, context)) {
      note(over_values(check.violation, values_), check.code);
    }
    if (const std::optional<Expression> number = partition_number(*edit_.table, context)) {
      note(make_call("is_null", {over_values(*number, values_)}),
           static_cast<int>(ErrorCode::NoPartition));
    }
  }

  void find_collisions(const UniqueKey& key) {
    note(collides_with_stored_row(key), key.fault);
    // Rows that already have a fault will not be stored, and so displace no other.
    Expressions group = pick(values_, key.columns);
    group.push_back(fault_);
    // Equal rows share a rank, and the table then drops all but one.
    const auto function =
        drops_duplicates_ ? plans::WindowFunction::Rank : plans::WindowFunction::RowNumber;
    const Expression place = add_numbering(edit_.rows, function, std::move(group), values_, ids_);
    note(make_call(">", {place, make_integer(1)}), key.fault);
  }

 private:
  // A row keeps the first fault that is noted for it.
  void note(Expression condition, int64_t fault) {
    const Expression has_one = make_call("<>", {fault_, make_integer(0)});
    fault_ = add_column(edit_.rows,
                        make_call("case", {has_one, fault_, std::move(condition),
                                           make_integer(fault), make_integer(0)}),
                        ids_);
    fault_.name = "fault";  // Or EXPLAIN would spell each earlier test out again, twice.
  }

  Expression collides_with_stored_row(const UniqueKey& key) {
    logical::Query stored = scan_with_row_ids(edit_.table, ids_);
    Expressions collides{all_pairs("is_not_distinct", pick(values_, key.columns),
                                   pick(stored.columns, key.columns))};
    if (drops_duplicates_) {
      collides.push_back(make_call("not", {all_pairs("is_not_distinct", values_, stored.columns)}));
    }
    if (edit_.has_old_rows()) {
      const Expression& replaced = edit_.rows.columns[values_.size()];
      collides.push_back(
          make_call("not", {make_call("is_not_distinct", {replaced, stored.columns.back()})}));
    }
    const logical::Column mark = ids_.make(kBoolean, "collides");
    edit_.rows = join_with(std::move(edit_.rows),
                           {logical::JoinKind::Mark, expr::make_and(std::move(collides)), mark},
                           std::move(stored));
    return mark.reference();
  }

  Edit& edit_;
  logical::ColumnMaker& ids_;
  bool drops_duplicates_;
  Expressions values_;
  Expression fault_ = make_integer(0);
};

}  // namespace

void add_fault_column(Edit& edit, bool with_unique_indexes, logical::ColumnMaker& ids,
                      const StatementContext& context) {
  FaultFinder finder(edit, ids);
  finder.find_broken_constraints(context);
  for (const UniqueKey& key : unique_keys(edit, with_unique_indexes)) finder.find_collisions(key);
  edit.rows.columns.push_back(finder.fault());
}

}  // namespace ampsim::pe::changes
