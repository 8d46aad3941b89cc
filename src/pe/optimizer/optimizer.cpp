#include "pe/optimizer/optimizer.hpp"

#include <algorithm>

#include "core/row_hash.hpp"
#include "expr/analysis.hpp"
#include "pe/optimizer/plan_scan.hpp"
#include "pe/optimizer/planner.hpp"

namespace ampsim::pe::optimizer {
namespace {

// A TOP in the answer's own order needs no step of its own: the merge stops at the limit.
std::optional<uint64_t> take_limit(logical::Answer& answer) {
  logical::Node& root = answer.query.root;
  const auto* top = std::get_if<logical::Top>(&root.operation);
  if (top == nullptr || top->order != answer.order) return std::nullopt;
  const uint64_t rows = top->rows;
  root = logical::Node(std::move(root.inputs[0]));
  return rows;
}

void plan_output(logical::Answer answer, Planner& planner) {
  plans::AnswerSink sink{answer.order, take_limit(answer)};
  std::vector<Expression>& outputs = answer.query.columns;
  std::vector<size_t> key_positions;
  for (const plans::SortKey& key : sink.order) {
    key_positions.push_back(std::ranges::find(outputs, key.value) - outputs.begin());
    if (key_positions.back() == outputs.size()) outputs.push_back(key.value);
  }
  Stream stream = planner.plan_query(std::move(answer.query.root), std::move(outputs));
  for (size_t index = 0; index < key_positions.size(); ++index) {
    sink.order[index].value = stream.locate(stream.columns[key_positions[index]].reference());
  }
  if (!sink.order.empty() || sink.limit) {
    stream.pipeline.stages.push_back({plans::Sort{sink.order, sink.limit}});
  }
  if (sink.limit) stream.size.rows = std::min<double>(stream.size.rows, *sink.limit);
  planner.steps().add(std::move(stream), std::move(sink));
}

// A row from the parsing engine can start on any AMP, so if its own is known it starts there.
std::optional<uint32_t> home_of_single_row(const Stream& stream, std::vector<Expression> key,
                                           uint32_t amp_count) {
  if (!std::holds_alternative<plans::ValuesScan>(stream.pipeline.source) ||
      !stream.is_plain_scan()) {
    return std::nullopt;
  }
  for (Expression& value : key) {
    if (value.is_column()) value = stream.constant_at(stream.locate(value).column).value_or(value);
    if (!value.is_constant()) return std::nullopt;
  }
  return amp_of(constant_row_hash(key), amp_count);
}

Stream plan_insertions(logical::Change& change, Planner& planner) {
  Stream stream =
      planner.plan_query(std::move(change.insertions->root), std::move(change.insertions->columns));
  const auto column_at = [&](uint32_t position) { return stream.columns[position].reference(); };
  std::vector<Expression> key;
  if (change.hash_by.empty()) {
    for (const uint32_t position : change.sink.primary_index) key.push_back(column_at(position));
  }
  for (const Expression& value : change.hash_by) {
    key.push_back(expr::replace_columns(
        value, [&](const Expression& each) { return column_at(each.column); }));
  }
  if (key.empty()) return stream;
  if (!stream.placement.is_hashed_on(key)) {
    if (const auto amp = home_of_single_row(stream, key, planner.estimator().amp_count())) {
      stream.placement = Placement::on_amp(*amp);
      return stream;
    }
    stream = planner.steps().redistribute(std::move(stream), key);
  }
  // Each segment then gets a range of row hashes to itself.
  planner.slicer().arrange(std::array{&stream}, stream.busiest_rows() / kStoredSliceCoarseness);
  return stream;
}

void plan_output(logical::Change change, Planner& planner) {
  std::optional<uint32_t> deleting_amp;
  if (change.deletions) {
    Stream row_ids =
        planner.plan_query(std::move(change.deletions->root), std::move(change.deletions->columns));
    deleting_amp = planner.estimator().profile(row_ids.columns[0].reference()).read_on_amp;
    change.sink.deletions = planner.steps().send_to_row_owners(std::move(row_ids));
  }
  Stream rows{.pipeline = {plans::ValuesScan{change.sink.types}},
              .placement = {.only_amp = deleting_amp},
              .size = {0}};
  if (change.insertions) rows = plan_insertions(change, planner);
  if (change.deletions && rows.placement.only_amp && rows.placement.only_amp != deleting_amp) {
    rows = planner.steps().spool(std::move(rows));
    rows.placement.only_amp.reset();
  }
  planner.steps().add(std::move(rows), std::move(change.sink));
}

}  // namespace

plans::Plan optimize(logical::Request request, const Settings& settings, uint32_t amp_count,
                     plans::SpoolId first_spool, EarlyExecution* early) {
  Planner planner(request, settings, amp_count, first_spool, early);
  for (logical::Output& output : request.outputs) {
    std::visit([&](auto& each) { plan_output(std::move(each), planner); }, output);
  }
  return planner.steps().take_steps(true);
}

}  // namespace ampsim::pe::optimizer
