#include "pe/binder/environment.hpp"

#include <charconv>

#include "core/error.hpp"

namespace ampsim::pe::binder {
namespace {

constexpr int kMaxDepth = 1200;
constexpr size_t kMaxTreeHeight = 1500;
constexpr size_t kMaxSize = 1'000'000;
// Less than a statement, because each use of a value copies it.
constexpr size_t kMaxValueSize = kMaxSize / 4;

}  // namespace

Query Relation::take_query() {
  Query query{std::move(root)};
  for (Field& field : fields) query.columns.push_back(std::move(field.value));
  return query;
}

void Relation::set_query(Query query) {
  root = std::move(query.root);
  for (size_t index = 0; index < fields.size(); ++index) {
    fields[index].value = std::move(query.columns[index]);
  }
}

void Relation::rename(const std::vector<std::string>& names, std::string_view owner) {
  if (names.empty()) return;
  if (names.size() != fields.size()) {
    fail(names.size() < fields.size() ? ErrorCode::TooManyValues : ErrorCode::TooFewValues,
         "'{}' names {} column(s), but its query has {}.", owner, names.size(), fields.size());
  }
  for (size_t index = 0; index < names.size(); ++index) {
    fields[index].name = names[index];
    fields[index].has_name = true;
  }
}

void Statement::grow(size_t nodes) {
  size += nodes;
  if (size > kMaxSize) {
    fail(ErrorCode::LimitExceeded,
         "The statement is too large once its views and aliases are written out.");
  }
}

size_t Statement::checked_height(const Node& node) {
  size_t below = 0;
  for (const Node& input : node.inputs) below = std::max(below, checked_height(input));
  if (const auto* scan = std::get_if<logical::SharedScan>(&node.operation)) {
    size_t& known = shared_heights[scan->query];
    if (known == 0) known = checked_height(scan->query->root);
    below = known;
  }
  if (below == kMaxTreeHeight) {
    fail(ErrorCode::LimitExceeded,
         "The statement has more than {} joins and other operations, each on the last one's "
         "result. Keep a part in a volatile table.",
         kMaxTreeHeight);
  }
  return below + 1;
}

void check_select_limit(size_t count, size_t most, std::string_view things) {
  if (count > most)
    fail(ErrorCode::LimitExceeded, "A SELECT can have at most {} {}.", most, things);
}

size_t checked_size(const Expression& value, int depth) {
  size_t size = 1;
  for (const Expression& argument : value.arguments) size += checked_size(argument, depth + 1);
  if (size > kMaxValueSize || depth > kMaxDepth) {
    fail(ErrorCode::LimitExceeded,
         "An expression is too large once its aliases and short forms are written out.");
  }
  return size;
}

Descent::Descent(Statement& statement, int weight) : statement_(statement), weight_(weight) {
  statement.grow(static_cast<size_t>(weight) * weight);
  if (statement.depth + weight > kMaxDepth) {
    fail(ErrorCode::LimitExceeded,
         "The statement nests too deeply once its views and aliases are written out. Does a view "
         "refer to itself?");
  }
  statement.depth += weight;
}

std::optional<size_t> ordinal_of(const syntax::Expression& item, size_t count,
                                 std::string_view clause) {
  if (item.kind != syntax::Expression::Kind::Number) return std::nullopt;
  size_t ordinal = 0;
  const char* end = item.text.data() + item.text.size();
  if (std::from_chars(item.text.data(), end, ordinal).ptr != end || ordinal < 1 ||
      ordinal > count) {
    fail(ErrorCode::BadOrdinal, "{} {} is not a position in the select list, which has {} item(s).",
         clause, item.text, count);
  }
  return ordinal - 1;
}

plans::SortKey make_sort_key(Expression value, const syntax::OrderItem& item) {
  return {std::move(value), item.descending, item.nulls_first.value_or(!item.descending)};
}

}  // namespace ampsim::pe::binder
