#include "plans/explain/step_phrases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/overloaded.hpp"
#include "core/readable.hpp"
#include "core/text.hpp"
#include "expr/analysis.hpp"

namespace ampsim::plans {
namespace {

// An IN list can run to megabytes.
constexpr size_t kLongestExpression = 1000;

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

std::string name_of(const Source& source) {
  return std::visit(
      Overloaded{
          [](const TableScan& scan) { return scan.table; },
          [](const SpoolScan& scan) { return fmt::format("Spool {}", scan.spool); },
          [](const SeriesScan& scan) {
            return fmt::format("SERIES({}, {})", scan.first, scan.last);
          },
          [](const ValuesScan& scan) { return readable_count(scan.rows.size(), "given row"); },
          [](const FileScan& scan) {
            return scan.files.size() == 1 ? "the file " + scan.files[0].name
                                          : readable_count(scan.files.size(), "file");
          }},
      source);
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

const char* method_prefix(JoinKind kind) {
  switch (kind) {
    case JoinKind::ProbeSemi:
    case JoinKind::BuildSemi:
    case JoinKind::ProbeMark: return "an inclusion";
    case JoinKind::ProbeAnti:
    case JoinKind::BuildAnti: return "an exclusion";
    default: return "a";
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

class StepDescriber {
 public:
  explicit StepDescriber(const Step& step) : step_(step) {}

  std::vector<std::string> describe() && {
    say("We do {} {} step", step_.only_amp ? "a single-AMP" : "an all-AMPs", step_name(step_));
    describe_pipeline("from", step_.pipeline);
    std::visit([&](const auto& sink) { describe_sink(sink); }, step_.sink);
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
    const auto* table = std::get_if<TableScan>(&pipeline.source);
    std::string rows = name_of(pipeline.source);
    say("{} {}", lead, spool == nullptr ? rows : spool_in_use(spool->spool));
    if (table != nullptr && table->row_hash) {
      say("by way of the {}primary index", table->unique_index ? "unique " : "");
    } else if (table != nullptr || spool != nullptr) {
      say("by way of an all-rows scan");
    }
    for (const Stage& stage : pipeline.stages) {
      std::visit([&](const auto& operation) { describe_stage(operation, rows); }, stage.operation);
    }
    return rows;
  }

  void describe_stage(const Project& /*project*/, std::string& /*rows*/) {}

  void describe_stage(const Filter& filter, std::string& /*rows*/) {
    const bool follows_sentence = phrases_.back().ends_with('.');
    say("{} a condition of", follows_sentence ? "The rows must then meet" : "with");
    say("(\"{}\"){}", sql_of(filter.condition), follows_sentence ? "." : "");
  }

  void describe_stage(const Join& join, std::string& rows) {
    const bool follows_sentence = phrases_.back().ends_with('.');
    if (!follows_sentence) phrases_.back() += ',';
    const std::string build = describe_pipeline(
        follows_sentence ? "That is joined to" : "which is joined to", join.build);
    end_sentence();
    say("{} and {} are", rows, build);
    say("{} using {} {} join,", join_words(join.kind), method_prefix(join.kind),
        join.keys.empty() ? "product" : "hash");
    say("with a join condition of");
    say("(\"{}\").", join_condition(join));
    if (!join.keys.empty()) say("The hash table is built from {}.", build);
    if (join.kind == JoinKind::BuildSemi || join.kind == JoinKind::BuildAnti) {
      say("Its rows are the ones kept.");
    }
    rows = "That result";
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
    rows = "That result";
  }

  void describe_stage(const Sort& sort, std::string& rows) {
    end_sentence();
    if (!sort.keys.empty()) say("Then we do a SORT to order the rows by {}.", list_of(sort.keys));
    if (sort.limit) say("Each AMP keeps its first {}.", readable_count(*sort.limit, "row"));
    rows = "That result";
  }

  void describe_stage(const Window& window, std::string& rows) {
    end_sentence();
    say("We compute {}", readable_count(window.calls.size(), "STAT FUNCTION"));
    if (!window.partition.empty()) say("partitioned by {}", list_of(window.partition));
    if (!window.order.empty()) say("in the order of {}", list_of(window.order));
    end_sentence();
    rows = "That result";
  }

  void describe_target(SpoolId spool) {
    say("{} Spool {} ({}),", phrases_.back().ends_with('.') ? "The result goes into" : "into",
        spool, step_.only_amp ? "group_amps" : "all_amps");
  }

  void describe_size(std::string_view subject) {
    static constexpr std::array kConfidence{"no", "low", "high"};
    const Estimate& estimate = step_.estimate;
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
    if (sink.deletions) {
      say("We DELETE from {} the rows named in {}.", sink.table, spool_in_use(*sink.deletions));
    }
    say("We do a MERGE into {}", sink.table);
    if (sink.unique_index) {
      say("with a check of the unique primary index");
    } else if (sink.duplicate_rows != DuplicateRows::Keep) {
      say("with a duplicate row check");
    }
    end_sentence();
    describe_size("the input");
  }

  const Step& step_;
  std::vector<std::string> phrases_;
};

}  // namespace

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
