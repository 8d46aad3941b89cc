#include "pe/log/step_outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/overloaded.hpp"
#include "core/text.hpp"
#include "expr/analysis.hpp"
#include "pe/log/log_entry.hpp"
#include "plans/explain/measurements.hpp"
#include "plans/explain/source_phrases.hpp"
#include "plans/explain/step_phrases.hpp"

namespace ampsim::pe {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StepEnd, kind, name, way, index, rows, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StepOutline, name, work, inputs, output, amp_count,
                                   estimated_rows, confidence, failed, rows_read, actual_rows,
                                   duplicate_comparisons, spilled_bytes, work_seconds)

namespace {

constexpr size_t kLongestKeyList = 200;

const char* confidence_name(plans::Confidence confidence) {
  if (confidence == plans::Confidence::None) return "no";
  if (confidence == plans::Confidence::Low) return "low";
  return confidence == plans::Confidence::High ? "high" : "index join";
}

StepEnd spool_end(plans::SpoolId spool, std::string way = "") {
  return {"spool", fmt::format("Spool {}", spool), std::move(way)};
}

std::string movement_words(const plans::SpoolSink& sink) {
  switch (sink.movement) {
    case plans::Movement::Local: return "local";
    case plans::Movement::Duplicate: return "duplicated";
    case plans::Movement::ToRowOwner: return "sent to the rows' AMPs";
    case plans::Movement::Redistribute: break;
  }
  if (sink.keys.empty()) return "gathered on one AMP";
  std::vector<std::string> keys;
  for (const expr::Expression& key : sink.keys) keys.push_back(expr::to_sql(key));
  return fmt::format("redistributed {}by {}", sink.stays_if ? "in part " : "",
                     first_characters(fmt::to_string(fmt::join(keys, ", ")), kLongestKeyList));
}

uint32_t index_used(const plans::TableScan& scan) {
  if (scan.secondary_index != 0) return scan.secondary_index;
  const bool looks_up_hashes = scan.row_hash || (scan.lookup && !scan.lookup->level);
  return looks_up_hashes || scan.order != plans::ScanOrder::Any ? 1 : 0;
}

std::string access_words(const plans::Source& source) {
  constexpr std::string_view kLead = "by way of ";
  std::string way = plans::access_phrases(source).front().substr(kLead.size());
  const std::string partitions = plans::partitions_read(source);
  return partitions.empty()
             ? way
             : fmt::format("{}, {}", partitions.substr(0, partitions.rfind(" of")), way);
}

class Outliner {
 public:
  Outliner(StepOutline& outline, std::span<const CatalogObject> objects)
      : outline_(outline), objects_(objects) {}

  void add(const plans::Pipeline& pipeline) {
    add(pipeline.source);
    for (const plans::Stage& stage : pipeline.stages) {
      std::visit(
          Overloaded{[&](const plans::Join& join) { add(join); },
                     [&](const plans::Aggregate&) { add_work("aggregate"); },
                     [&](const plans::Sort& sort) { add_work(sort.keys.empty() ? "top" : "sort"); },
                     [&](const plans::SortByHash&) { add_work("sort by hash"); },
                     [&](const plans::Contenders&) { add_work("keep best ranks"); },
                     [&](const plans::Window&) { add_work("window"); },
                     [&](const plans::Filter&) { add_work("filter"); }, [](const auto&) {}},
          stage.operation);
    }
  }

  void add(const plans::SpoolSink& sink) {
    outline_.output = spool_end(sink.spool, movement_words(sink));
  }

  void add(const plans::AnswerSink& /*sink*/) { outline_.output = {"answer", "Answer"}; }

  void add(const plans::TableSink& sink) {
    if (sink.deletions) {
      add_input(spool_end(*sink.deletions));
      add_work(sink.updates.columns.empty() ? "delete" : "update");
    }
    if (!sink.unique_index && sink.duplicate_rows != plans::DuplicateRows::Keep) {
      add_work(sink.hashed_duplicate_check ? "hashed duplicate row check" : "duplicate row check");
    }
    outline_.output = {"table", sink.table};
  }

 private:
  void add(const plans::Join& join) {
    add(join.build);
    if (join.method == plans::JoinMethod::Filter) return add_work("run-time join filter");
    const std::string method = plans::method_words(join);
    outline_.work.push_back(method.substr(method.find(' ') + 1));
  }

  void add(const plans::Source& source) {
    if (const auto* spool = std::get_if<plans::SpoolScan>(&source)) {
      return add_input(spool_end(spool->spool));
    }
    // A step that only deletes or updates is given no rows.
    const auto* values = std::get_if<plans::ValuesScan>(&source);
    if (values != nullptr && values->rows.empty()) return;
    const auto* scan = std::get_if<plans::TableScan>(&source);
    if (scan == nullptr) return add_input({"other", plans::name_of(source)});
    StepEnd table{"table", without_alias(scan->table), access_words(source), index_used(*scan)};
    if (!scan->row_hash) {
      for (const plans::Segment& segment : scan->segments) {
        table.rows += segment.rows;
        table.bytes += segment.counted_bytes;
      }
    }
    add_input(std::move(table));
    if (scan->lookup) add_input(spool_end(scan->lookup->spool.spool));
  }

  // A step may read one spool twice: for the values to look up, and to join them.
  void add_input(StepEnd input) {
    const auto is_same_spool = [&](const StepEnd& known) {
      return known.kind == "spool" && known.name == input.name;
    };
    if (std::ranges::none_of(outline_.inputs, is_same_spool)) {
      outline_.inputs.push_back(std::move(input));
    }
  }

  void add_work(const char* work) {
    if (std::ranges::count(outline_.work, work) == 0) outline_.work.emplace_back(work);
  }

  // A name in quotes can itself hold " as ", so the longest that the statement knows is taken.
  std::string without_alias(const std::string& label) const {
    std::string found;
    for (const CatalogObject& object : objects_) {
      const std::string name = fmt::format("{}.{}", database_of(object), name_of(object));
      if (name == label) return label;
      if (name.size() > found.size() && label.starts_with(name + " as ")) found = name;
    }
    return found.empty() ? label : found;
  }

  StepOutline& outline_;
  std::span<const CatalogObject> objects_;
};

}  // namespace

StepOutline outline_of(const plans::StepRecord& record, const LogEntry& statement) {
  using plans::AmpMeters;
  const plans::Step& step = record.step;
  StepOutline outline{
      .name = plans::step_name(step),
      .amp_count = statement.amp_count,
      // JSON has no infinity.
      .estimated_rows = std::fmin(step.estimate.rows, std::numeric_limits<double>::max()),
      .confidence = confidence_name(step.estimate.confidence),
      .failed = record.failed,
      .rows_read = total(record.amps, &AmpMeters::rows_read),
      .actual_rows = plans::actual_rows(record),
      .duplicate_comparisons = total(record.amps, &AmpMeters::duplicate_comparisons),
      .spilled_bytes = record.spilled_bytes,
      .work_seconds = record.work_seconds};
  Outliner outliner(outline, statement.objects);
  outliner.add(step.pipeline);
  std::visit([&](const auto& sink) { outliner.add(sink); }, step.sink);
  return outline;
}

std::string encode_outlines(const std::vector<StepOutline>& outlines) {
  return nlohmann::json(outlines).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::vector<StepOutline> decode_outlines(std::string_view json) {
  return nlohmann::json::parse(json).get<std::vector<StepOutline>>();
}

}  // namespace ampsim::pe
