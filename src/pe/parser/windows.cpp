// Sort keys and what follows OVER.
#include "pe/parser/rules.hpp"

namespace ampsim::pe::parser {
namespace {

// Empty for the unbounded end that `unbounded` spells.
std::optional<int64_t> parse_frame_bound(Cursor& cursor, std::string_view unbounded) {
  if (cursor.accept(unbounded)) return std::nullopt;
  if (cursor.accept("CURRENT ROW")) return 0;
  const uint64_t count =
      cursor.expect_integer(fmt::format("a number of rows, CURRENT ROW or {}", unbounded));
  const auto rows = static_cast<int64_t>(std::min<uint64_t>(count, INT64_MAX / 2));
  if (cursor.accept("FOLLOWING")) return rows;
  cursor.expect("PRECEDING");
  return -rows;
}

syntax::Frame parse_frame(Cursor& cursor) {
  const bool has_end = cursor.accept("BETWEEN");
  syntax::Frame frame{parse_frame_bound(cursor, "UNBOUNDED PRECEDING"), 0};
  if (has_end) {
    cursor.expect("AND");
    frame.end = parse_frame_bound(cursor, "UNBOUNDED FOLLOWING");
  }
  if (frame.start && frame.end && *frame.start > *frame.end) {
    cursor.fail_here(ErrorCode::Syntax, "Syntax error: the window's rows end before they start.");
  }
  return frame;
}

syntax::WindowSpecification parse_window(Cursor& cursor) {
  syntax::WindowSpecification window;
  cursor.expect("(");
  if (cursor.accept("PARTITION BY")) window.partition = parse_expression_list(cursor);
  check_count(cursor, window.partition.size(), kMaxListItems, "A PARTITION BY", "keys");
  if (cursor.accept("ORDER BY")) window.order = parse_order_items(cursor);
  if (cursor.accept("RESET WHEN")) window.reset_when = parse_expression(cursor);
  if (cursor.at("RANGE")) cursor.refuse("A RANGE frame", "Use ROWS, as Teradata does.");
  if (cursor.accept("ROWS")) window.frame = parse_frame(cursor);
  if (cursor.at("WITH TIES"))
    cursor.refuse("RANK with a TIES option", "Leave it out for TIES LOW.");
  cursor.expect(")");
  return window;
}

// The sort key becomes the first argument, and a descending one adds " desc" to the name.
void parse_within_group(Cursor& cursor, syntax::Expression& call) {
  cursor.expect("( ORDER BY");
  std::vector<syntax::OrderItem> order = parse_order_items(cursor);
  if (order.size() > 1) cursor.fail_here(ErrorCode::Syntax, "WITHIN GROUP takes one sort key.");
  cursor.expect(")");
  if (order[0].descending) call.text += " desc";
  call.arguments.insert(call.arguments.begin(), std::move(order[0].value));
}

}  // namespace

std::vector<syntax::OrderItem> parse_order_items(Cursor& cursor, bool descending_by_default) {
  std::vector<syntax::OrderItem> items;
  do {
    check_count(cursor, items.size() + 1, kMaxListItems, "An ORDER BY", "keys");
    syntax::OrderItem item{parse_expression(cursor), descending_by_default};
    if (cursor.accept_any({"DESC", "DESCENDING"})) {
      item.descending = true;
    } else if (cursor.accept_any({"ASC", "ASCENDING"})) {
      item.descending = false;
    }
    if (cursor.accept("NULLS FIRST")) {
      item.nulls_first = true;
    } else if (cursor.accept("NULLS LAST")) {
      item.nulls_first = false;
    }
    items.push_back(std::move(item));
  } while (cursor.accept(","));
  return items;
}

bool accept_null_treatment(Cursor& cursor) {
  return !cursor.accept("RESPECT NULLS") && cursor.accept("IGNORE NULLS");
}

void parse_call_suffix(Cursor& cursor, syntax::Expression& call, bool ignore_nulls) {
  if (cursor.accept("WITHIN GROUP")) parse_within_group(cursor, call);
  ignore_nulls = accept_null_treatment(cursor) || ignore_nulls;
  if (!ignore_nulls && !cursor.at("OVER")) return;
  cursor.expect("OVER");
  syntax::WindowSpecification window = parse_window(cursor);
  window.ignore_nulls = ignore_nulls;
  call.window = std::make_shared<syntax::WindowSpecification>(std::move(window));
}

}  // namespace ampsim::pe::parser
