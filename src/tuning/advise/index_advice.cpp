#include "tuning/advise/index_advice.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "core/readable.hpp"
#include "tuning/advise/cure.hpp"
#include "tuning/advise/evidence/index_ranking.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

constexpr size_t kMostReplayed = 100;
constexpr size_t kIndexesListed = 6;
constexpr size_t kIndexesReplayed = 3;

bool uses_table(const Outline& outline, const pe::TablePointer& table) {
  if (std::holds_alternative<syntax::CreateTable>(outline.statement())) return false;
  const auto is_it = [&](const Source* source) { return source->table == table; };
  return outline.target() == table || std::ranges::any_of(outline.stored_sources(), is_it);
}

// The latest statements that use the table and can still run, one after another.
std::vector<Execution> replay(Scratch& scratch, const pe::TablePointer& table,
                              std::span<const Execution> statements) {
  pe::Session& session = scratch.session();
  std::vector<const Execution*> chosen;
  for (auto each = statements.rbegin(); each != statements.rend() && chosen.size() < kMostReplayed;
       ++each) {
    if (!each->sql.empty() &&
        uses_table(Outline(each->sql, session.catalog(), session.logon()), table)) {
      chosen.insert(chosen.begin(), &*each);
    }
  }
  const pe::Session::Trial trial(session);
  std::vector<Execution> workload;
  for (const Execution* logged : chosen) {
    Execution execution = scratch.run(logged->sql);
    execution.result.query_id = logged->result.query_id;
    execution.result.result = {};
    if (!execution.result.error) workload.push_back(std::move(execution));
  }
  return workload;
}

std::string ranking_text(const pe::Table& table, std::span<const IndexCandidate> ranked,
                         size_t statements) {
  const auto line = [](auto... cells) {
    return fmt::format("\n  {:<30}{:>6}{:>18}{:>18}", cells...);
  };
  std::string text =
      fmt::format("Possible primary indexes of {}, the best first, for {} that use it:", table.name,
                  readable_count(static_cast<double>(statements), "statement")) +
      line("Index", "Skew", "Rows for a hash", "Rows not moved");
  for (const IndexCandidate& index : ranked) {
    const bool is_present = index.columns == table.primary_index;
    if (&index >= ranked.data() + kIndexesListed && !is_present) continue;
    text += line(fmt::format("({}){}", column_names_sql(table, index.columns),
                             is_present ? ", the present" : ""),
                 fmt::format("{:.0f}%", index.skew), readable_count(index.rows_per_hash),
                 (index.rows_saved < 0 ? "-" : "") + readable_count(std::abs(index.rows_saved)));
  }
  return text;
}

// The fix ends with the statement that gains most, and has that one's figures.
void add_fix(Cure cure, std::span<const Execution> workload, const pe::Logon& logon,
             Finding& finding) {
  const std::vector<Execution>& after = cure.attempt.outcome.executions;
  const auto saving = [&](size_t index) {
    return work_of(workload[index]).critical - work_of(after[index]).critical;
  };
  size_t best = 0;
  for (size_t index = 1; index < workload.size(); ++index) {
    if (saving(index) > saving(best)) best = index;
  }
  finding.query_id = workload[best].result.query_id;
  finding.statement = workload[best].sql;
  finding.before = workload[best].result.figures;
  cure.attempt.proposal.statements = {finding.statement};
  finding.fix = cure.fix(logon);
  finding.fix->gain += " over the whole workload";
  finding.fix->after = after[best].result.figures;
}

}  // namespace

Finding advise_on_index(Scratch& scratch, const pe::TablePointer& table,
                        std::span<const Execution> statements, bool needs_clear_gain) {
  log(LogLevel::Info, "{} Ranking primary indexes for {}.", scratch.progress(), table->name);
  scratch.hold_clock();
  const std::vector<Execution> workload = replay(scratch, table, statements);
  const std::vector<IndexCandidate> ranked = rank_indexes(scratch, *table, workload);
  Finding finding{.statement = "SHOW TABLE " + name_sql(*table),
                  .kind = std::string(kPrimaryIndex),
                  .diagnosis = ranking_text(*table, ranked, workload.size()),
                  .table = name_sql(*table)};

  std::vector<std::string> texts;
  for (const Execution& execution : workload) texts.push_back(execution.sql);
  std::vector<Proposal> proposals;
  for (const IndexCandidate& index : ranked) {
    if (index.columns == table->primary_index || proposals.size() == kIndexesReplayed ||
        texts.empty())
      break;
    proposals.push_back(
        {fmt::format("Give {} the primary index ({}).", table->name,
                     column_names_sql(*table, index.columns)),
         change_primary_index(*table, index.columns),
         texts,
         {"It is the best for the statements that were replayed, and others may slow down."}});
    proposals.back().needs_clear_gain = needs_clear_gain;
  }
  Prover prover(scratch, texts);
  if (std::optional<Cure> cure = find_cure(scratch, prover, kPrimaryIndex, proposals)) {
    add_fix(std::move(*cure), workload, scratch.session().logon(), finding);
  } else {
    finding.diagnosis += "\nNo other index was proved better than the present one.";
  }
  return finding;
}

}  // namespace ampsim::tuning::advise
