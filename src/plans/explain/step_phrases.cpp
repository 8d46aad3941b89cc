#include "plans/explain/step_phrases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/readable.hpp"
#include "core/text.hpp"
#include "expr/analysis.hpp"
#include "plans/explain/source_phrases.hpp"

namespace ampsim::plans {
namespace {

// An IN list can run to megabytes.
constexpr size_t kLongestExpression = 1000;

constexpr const char* kResult = "That result";

std::string sql_of(const expr::Expression& expression) {
  const std::string sql = expr::to_sql(expression);
  const std::string_view start = first_characters(sql, kLongestExpression);
  return start.size() == sql.size() ? sql : std::string(start) + " ...";
}

std::string sql_of(const SortKey& key) {
  return sql_of(key.value) + (key.descending ? " DESC" : "");
}

template <class Item>
std::string list_of(const std::vector<Item>& items) {
  std::string list;
  for (const Item& item : items) list += (list.empty() ? "" : ", ") + sql_of(item);
  return "(" + list + ")";
}

template <class Operation>
bool has_stage(const Pipeline& pipeline) {
  return std::ranges::any_of(pipeline.stages, [](const Stage& stage) {
    return std::holds_alternative<Operation>(stage.operation);
  });
}

const char* join_words(JoinKind kind) {
  switch (kind) {
    case JoinKind::ProbeOuter:
    case JoinKind::ProbeSingle: return "left outer joined";
    case JoinKind::BuildOuter: return "right outer joined";
    case JoinKind::FullOuter: return "full outer joined";
    default: return "joined";
  }
}

std::string join_condition(const Join& join) {
  std::string condition;
  const auto add = [&](const std::string& part) {
    condition += (condition.empty() ? "" : " AND ") + part;
  };
  for (const JoinKey& key : join.keys) {
    add(sql_of(key.probe) + (key.nulls_match ? " IS NOT DISTINCT FROM " : " = ") +
        sql_of(key.build));
  }
  if (join.residual) add("(" + sql_of(*join.residual) + ")");
  return condition.empty() ? "(1=1)" : condition;
}

// The entry of a unique secondary index is on one AMP and its row on one other. No further AMP has
// work in the step, unless it joins or sums.
std::string_view amps_of(const Step& step) {
  if (step.only_amp) return "a single-AMP";
  const auto* scan = std::get_if<TableScan>(&step.pipeline.source);
  const bool fetches_one_row =
      scan != nullptr && scan->lookup && scan->secondary_index != 0 && scan->unique_index;
  return fetches_one_row && std::string_view(step_name(step)) == "RETRIEVE" ? "a two-AMP"
                                                                            : "an all-AMPs";
}

class StepDescriber {
 public:
  explicit StepDescriber(const Step& step) : step_(step) {}

  std::vector<std::string> describe() && {
    say("We do {} {} step", amps_of(step_), step_name(step_));
    describe_pipeline("from", step_.pipeline);
    std::visit([&](const auto& sink) { describe_sink(sink); }, step_.sink);
    if (step_.feedback == Feedback::Size)
      say("Its actual size is fed back, and the joins are planned anew.");
    if (step_.feedback == Feedback::Values)
      say("Its values are fed back, and planned with as constants.");
    if (step_.repeat_from)
      say("If it has any rows, we go back to step {}.", *step_.repeat_from + 1);
    return std::move(phrases_);
  }

 private:
  template <class... Arguments>
  void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    phrases_.push_back(fmt::format(format, std::forward<Arguments>(arguments)...));
  }

  void end_sentence() {
    if (!phrases_.back().ends_with('.')) phrases_.back() += '.';
  }

  std::string spool_in_use(SpoolId spool) const {
    const bool is_last = std::ranges::find(step_.last_use, spool) != step_.last_use.end();
    return fmt::format("Spool {}{}", spool, is_last ? " (Last Use)" : "");
  }

  // Returns what to call the rows that come out.
  std::string describe_pipeline(std::string_view lead, const Pipeline& pipeline) {
    const auto* spool = std::get_if<SpoolScan>(&pipeline.source);
    std::string rows = name_of(pipeline.source);
    say("{} {}{}", lead, partitions_read(pipeline.source),
        spool == nullptr ? rows : spool_in_use(spool->spool));
    for (std::string& phrase : access_phrases(pipeline.source))
      phrases_.push_back(std::move(phrase));
    for (const Stage& stage : pipeline.stages) {
      std::visit([&](const auto& operation) { describe_stage(operation, rows); }, stage.operation);
      if (stage.slicing && phrases_.back().ends_with('.'))
        say("Each AMP does this in {} hash slices.", stage.slicing->slices);
    }
    return rows;
  }

  void describe_stage(const Project& /*project*/, std::string& /*rows*/) {}

  void describe_stage(const Filter& filter, std::string& /*rows*/) {
    const bool follows_sentence = phrases_.back().ends_with('.');
    say("{} a condition of", follows_sentence ? "The rows must then meet" : "with");
    say("(\"{}\"){}", sql_of(filter.condition), follows_sentence ? "." : "");
  }

  void describe_stage(const SortByHash& sort, std::string& /*rows*/) {
    phrases_.back() += ',';
    say("after a SORT to order it by {}",
        sort.partition ? "rowkey: its partition, then the row hash of" : "row hash of");
    say("{}", list_of(sort.keys));
  }

  void describe_stage(const Join& join, std::string& rows) {
    if (join.method == JoinMethod::Filter) {
      end_sentence();
      describe_pipeline("Rows must pass a run-time join filter built from", join.build);
      say("on (\"{}\").", join_condition(join));
      return;
    }
    const bool follows_sentence = phrases_.back().ends_with('.');
    if (!follows_sentence) phrases_.back() += ',';
    const std::string build = describe_pipeline(
        follows_sentence ? "That is joined to" : "which is joined to", join.build);
    end_sentence();
    const auto mid_sentence = [](const std::string& name) {
      return name == kResult ? "that result" : name;
    };
    say("{} and {} are", rows, mid_sentence(build));
    say("{} using {},", join_words(join.kind), method_words(join));
    say("with a join condition of");
    say("(\"{}\").", join_condition(join));
    if (!join.keys.empty() && join.method == JoinMethod::Hash)
      say("The hash table is built from {}.", mid_sentence(build));
    if (join.kind == JoinKind::BuildSemi || join.kind == JoinKind::BuildAnti) {
      say("Its rows are the ones kept.");
    }
    rows = kResult;
  }

  void describe_stage(const Aggregate& aggregate, std::string& rows) {
    end_sentence();
    if (aggregate.keys.empty()) {
      say("The rows are aggregated.");
    } else {
      say("{},",
          aggregate.aggregates.empty() ? "We are eliminating duplicate rows" : "We aggregate");
      say("grouping by {}.", list_of(aggregate.keys));
    }
    say("Aggregate intermediate results are computed {}.",
        aggregate.combines_partial_results ? "globally" : "locally");
    rows = kResult;
  }

  void describe_stage(const Sort& sort, std::string& rows) {
    end_sentence();
    if (!sort.keys.empty()) say("Then we do a SORT to order the rows by {}.", list_of(sort.keys));
    if (sort.limit) say("Each AMP keeps its first {}.", readable_count(*sort.limit, "row"));
    rows = kResult;
  }

  void describe_stage(const Window& window, std::string& rows) {
    end_sentence();
    say("We compute {}", readable_count(window.calls.size(), "STAT FUNCTION"));
    if (!window.partition.empty()) say("partitioned by {}", list_of(window.partition));
    if (!window.order.empty()) say("in the order of {}", list_of(window.order));
    end_sentence();
    rows = kResult;
  }

  void describe_stage(const Contenders& contenders, std::string& /*rows*/) {
    end_sentence();
    say("Rows that cannot rank among the first {} are dropped.", contenders.ranks);
  }

  void describe_target(SpoolId spool) {
    say("{} Spool {} ({}),", phrases_.back().ends_with('.') ? "The result goes into" : "into",
        spool, step_.only_amp ? "group_amps" : "all_amps");
  }

  void describe_size(std::string_view subject) {
    static constexpr std::array kConfidence{"no", "index join", "low", "high"};
    const Estimate& estimate = step_.estimate;
    for (const std::string& table : estimate.extrapolated) {
      say("The statistics of {} are stale,", table);
      say("so they are extrapolated.");
    }
    say("The size of {} is", subject);
    say("estimated with {} confidence to be {}", kConfidence[static_cast<int>(estimate.confidence)],
        readable_count(estimate.rows, "row"));
    say("({}).", readable_count(estimate.bytes, "byte"));
  }

  void describe_sink(const SpoolSink& sink) {
    describe_target(sink.spool);
    switch (sink.movement) {
      case Movement::Local: say("which is built locally on the AMPs."); break;
      case Movement::Duplicate: say("which is duplicated on all AMPs."); break;
      case Movement::ToRowOwner: say("which is sent to the AMPs that hold those rows."); break;
      case Movement::Redistribute:
        if (sink.keys.empty()) {
          say("which is gathered on one AMP.");
        } else {
          say("which is redistributed by the hash code of");
          say("{} to all AMPs.", list_of(sink.keys));
        }
        if (sink.stays_if) {
          say("The redistribution is partial (PRPD):");
          say("rows with (\"{}\") are kept local.", sql_of(*sink.stays_if));
        }
    }
    describe_size(fmt::format("Spool {}", sink.spool));
  }

  void describe_sink(const AnswerSink& sink) {
    describe_target(1);
    say("which is built locally on the AMPs.");
    if (!sink.order.empty() && !step_.only_amp) say("The BYNET merges the AMPs' sorted rows.");
    describe_size("Spool 1");
  }

  void describe_sink(const TableSink& sink) {
    end_sentence();
    if (!sink.updates.columns.empty()) {
      say("We UPDATE in {} the rows named in {}.", sink.table, spool_in_use(*sink.deletions));
      const auto* added = std::get_if<ValuesScan>(&step_.pipeline.source);
      if (added != nullptr && added->rows.empty()) return;
    } else if (sink.deletions) {
      say("We DELETE from {} the rows named in {}.", sink.table, spool_in_use(*sink.deletions));
    }
    say("We do a MERGE into {}", sink.table);
    if (sink.unique_index) {
      say("with a check of the unique primary index");
    } else if (sink.duplicate_rows != DuplicateRows::Keep) {
      say("with a {}duplicate row check", sink.hashed_duplicate_check ? "hashed " : "");
    }
    end_sentence();
    describe_size("the input");
  }

  const Step& step_;
  std::vector<std::string> phrases_;
};

}  // namespace

std::string method_words(const Join& join) {
  static constexpr std::array kMethods{
      "hash", "merge", "rowkey-based merge", "sliding-window merge", "nested", "range"};
  const bool is_product = join.keys.empty() && join.method == JoinMethod::Hash;
  const char* method = is_product ? "product" : kMethods[static_cast<int>(join.method)];
  switch (join.kind) {
    case JoinKind::ProbeSemi:
    case JoinKind::BuildSemi:
    case JoinKind::ProbeMark: return fmt::format("an inclusion {} join", method);
    case JoinKind::ProbeAnti:
    case JoinKind::BuildAnti: return fmt::format("an exclusion {} join", method);
    default: return fmt::format("a {} join", method);
  }
}

const char* step_name(const Step& step) {
  if (has_stage<Join>(step.pipeline)) return "JOIN";
  if (has_stage<Aggregate>(step.pipeline)) return "SUM";
  if (has_stage<Window>(step.pipeline)) return "STAT FUNCTION";
  return std::holds_alternative<TableSink>(step.sink) ? "MERGE" : "RETRIEVE";
}

std::vector<std::string> step_phrases(const Step& step) {
  return StepDescriber(step).describe();
}

}  // namespace ampsim::plans
