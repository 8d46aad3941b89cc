// One SELECT, in Teradata's order: FROM, WHERE, GROUP BY, HAVING, windows, QUALIFY, DISTINCT,
// SAMPLE, TOP.
#include "pe/binder/select/select.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "expr/analysis.hpp"
#include "pe/binder/expressions/expressions.hpp"
#include "pe/binder/select/row_limits.hpp"

namespace ampsim::pe::binder {
namespace {

class SelectBinder {
 public:
  SelectBinder(const syntax::Select& select, const Environment& environment)
      : select_(select), block_(environment, &select) {}

  Relation bind(const std::vector<syntax::OrderItem>& order) {
    check_top();
    block_.add_tables(select_.from);
    result_.fields = block_.select_list();
    where_ = bind_clause(select_.where);
    having_ = bind_clause(select_.having);
    qualify_ = bind_clause(select_.qualify);
    for (const syntax::OrderItem& item : order) {
      Expression key = bind_sort_value(item.value);
      if (!key.is_constant()) result_.order.push_back(make_sort_key(std::move(key), item));
    }
    const Expressions keys = block_.group_keys();
    if (select_.group_by && !block_.group_by_is_partition) {
      block_.grouping.set_keys(keys, select_.group_by->sets);
    }
    check_clauses();

    result_.has_table = !block_.sources.empty();
    if (keeps_row_identity()) result_.target = block_.sources[0].target;
    build_rows();
    limit_rows();
    return std::move(result_);
  }

 private:
  Expression bind_clause(const std::optional<syntax::Expression>& condition) {
    return condition ? bind_condition(*condition, block_) : expr::make_condition(true);
  }

  Expression bind_sort_value(const syntax::Expression& value) {
    const std::vector<Field>& fields = result_.fields;
    if (const std::optional<size_t> ordinal = ordinal_of(value, fields.size(), "ORDER BY")) {
      return fields[*ordinal].value;
    }
    try {
      return bind_value(value, block_);
    } catch (const Error& error) {
      // Two tables have the column, but the select list shows which one is meant.
      if (error.code() != ErrorCode::AmbiguousColumn || !value.qualifier.name.empty()) throw;
      const Expression* meant = nullptr;
      for (const Field& field : fields) {
        if (!same_name(field.name, value.text)) continue;
        if (meant != nullptr && *meant != field.value) throw;
        meant = &field.value;
      }
      if (meant == nullptr) throw;
      return *meant;
    }
  }

  void check_top() const {
    if (!select_.top) return;
    const char* other = select_.distinct           ? "DISTINCT"
                        : select_.qualify          ? "QUALIFY"
                        : !select_.samples.empty() ? "SAMPLE"
                                                   : nullptr;
    if (other == nullptr) return;
    fail(ErrorCode::TopMisuse, "TOP cannot be used with {0}. Put the {0} in a derived table.",
         other);
  }

  void check_clauses() {
    block_.forbid_aggregates(where_, "WHERE");
    block_.forbid_windows(having_, "HAVING");
    if (select_.qualify && block_.windows.columns().empty()) {
      fail(ErrorCode::Syntax,
           "QUALIFY needs a window function in its SELECT. Use WHERE or HAVING.");
    }
  }

  bool keeps_row_identity() const {
    return block_.sources.size() == 1 && !block_.grouping.is_needed() &&
           block_.windows.columns().empty() && !select_.distinct && !select_.top &&
           select_.samples.empty();
  }

  // Makes a value fit the rows as they are after any grouping.
  void prepare(Expression& value) {
    block_.grouping.regroup(value);
    block_.subqueries.resolve(result_.root, value);
  }

  void filter(Expression& condition) {
    block_.grouping.regroup(condition);
    block_.subqueries.filter(result_.root, std::move(condition));
  }

  template <class Action>
  void for_each_result(const Action& action) {
    for (Field& field : result_.fields) action(field.value);
    for (plans::SortKey& key : result_.order) action(key.value);
  }

  void build_rows() {
    result_.root = block_.take_rows();
    block_.subqueries.filter(result_.root, std::move(where_));
    if (block_.grouping.is_needed()) block_.grouping.apply(result_.root, block_.subqueries);
    filter(having_);
    block_.windows.apply(result_.root, [&](Expression& value) { prepare(value); });
    filter(qualify_);
    for_each_result([&](Expression& value) { prepare(value); });
    compute_volatile_items();
  }

  // ORDER BY must see the very number that RANDOM gave the select list.
  void compute_volatile_items() {
    for (Field& field : result_.fields) {
      if (!expr::is_volatile(field.value)) continue;
      const Expression column = add_column(result_.root, field.value, block_.ids());
      for (plans::SortKey& key : result_.order)
        replace_keys(key.value, {field.value}, {column}, {});
      field.value = column;
    }
  }

  void remove_duplicates() {
    const ColumnSet lost = ids_of(result_.root);
    Query query = result_.take_query();
    const Expressions items = query.columns;
    query = distinct(std::move(query), block_.ids());
    for (plans::SortKey& key : result_.order) {
      if (const Expression* column = replace_keys(key.value, items, query.columns, lost)) {
        fail(ErrorCode::NotGrouped,
             "With DISTINCT, ORDER BY can use only the select list, and {} is not in it.",
             column->name);
      }
    }
    result_.set_query(std::move(query));
  }

  void limit_rows() {
    // SAMPLEID can be among the values that DISTINCT compares.
    const bool samples_first = block_.sample_id.has_value();
    if (select_.distinct && !samples_first) remove_duplicates();
    if (!select_.samples.empty()) {
      const Expression number = add_samples(result_.root, select_.samples, block_);
      if (samples_first) {
        for_each_result([&](Expression& value) {
          substitute(value, {{block_.sample_id->column, number}});
        });
      }
    }
    if (select_.distinct && samples_first) remove_duplicates();
    if (select_.top) add_top(result_.root, *select_.top, result_.order, block_);
  }

  const syntax::Select& select_;
  Block block_;
  Relation result_;
  Expression where_;
  Expression having_;
  Expression qualify_;
};

}  // namespace

Relation bind_select(const syntax::Select& select, const std::vector<syntax::OrderItem>& order,
                     const Environment& environment) {
  return std::make_unique<SelectBinder>(select, environment)->bind(order);
}

}  // namespace ampsim::pe::binder
