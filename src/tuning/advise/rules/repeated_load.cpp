// A work table that is emptied and filled again and again, from tables that have not changed. It is
// filled once.
#include <algorithm>

#include "core/readable.hpp"
#include "core/text.hpp"
#include "tuning/advise/rules/rule.hpp"
#include "tuning/report/sql_pattern.hpp"

namespace ampsim::tuning::advise {
namespace {

// Segments are never changed, so the same segments are the same rows.
bool read_same_rows(const Execution& left, const Execution& right) {
  return std::ranges::equal(scans_of(left), scans_of(right),
                            [](const ScanFact& one, const ScanFact& other) {
                              return one.scan->segments == other.scan->segments;
                            });
}

enum class Role : uint8_t { Other, Empties, Prepares, Changes };

// What a statement does to the work table.
Role role_of(const Outline& outline, const std::string& table) {
  const auto is_it = [&](const syntax::ObjectName& name) { return same_name(name.name, table); };
  if (const auto* drop = std::get_if<syntax::Drop>(&outline.statement())) {
    return is_it(drop->name) ? Role::Empties : Role::Other;
  }
  if (const auto* collect = std::get_if<syntax::CollectStatistics>(&outline.statement())) {
    return is_it(collect->table) ? Role::Prepares : Role::Other;
  }
  const std::optional<syntax::ObjectName> target = outline.target_name();
  if (!target || !is_it(*target)) return Role::Other;
  if (outline.change<syntax::Delete>() != nullptr) return Role::Empties;
  const auto* create = std::get_if<syntax::CreateTable>(&outline.statement());
  return create != nullptr && !create->with_data ? Role::Prepares : Role::Changes;
}

}  // namespace

Diagnoses repeated_load(const Subject& subject) {
  const std::optional<syntax::ObjectName> target = subject.outline.target_name();
  const bool is_insert = subject.outline.change<syntax::InsertSelect>() != nullptr;
  if (!is_insert && !std::holds_alternative<syntax::CreateTable>(subject.outline.statement()))
    return {};

  Diagnosis diagnosis;
  Proposal proposal{.statements = {subject.run.sql}};
  std::vector<std::string> since_last_load;
  const std::string load = pattern_of(subject.run.sql).exact_key;
  double loads = 1;
  bool is_empty = false;
  for (const Execution& next : subject.later) {
    if (next.sql.empty() || next.result.error) break;
    if (is_empty && pattern_of(next.sql).exact_key == load && read_same_rows(next, subject.run)) {
      std::ranges::move(std::exchange(since_last_load, {}),
                        std::back_inserter(proposal.statements));
      diagnosis.later = &next - subject.later.data() + 1;
      is_empty = false;
      ++loads;
      continue;
    }
    const std::unique_ptr<Outline> outline = subject.outline_of(next);
    const Role role = role_of(*outline, target->name);
    const bool deletes_a_part = role == Role::Empties && !is_empty &&
                                outline->change<syntax::Delete>() != nullptr &&
                                next.result.activity_count < subject.run.result.activity_count;
    if (role == Role::Changes || deletes_a_part) break;
    is_empty = is_empty || role == Role::Empties;
    if (role == Role::Other || (role == Role::Prepares && !is_empty && loads == 1)) {
      since_last_load.push_back(next.sql);
    }
  }
  if (loads < 2) return {};

  if (!subject.earlier.empty() && !subject.earlier.back().sql.empty()) {
    const std::unique_ptr<Outline> previous = subject.outline_of(subject.earlier.back());
    if (previous->change<syntax::Delete>() != nullptr &&
        role_of(*previous, target->name) == Role::Empties) {
      proposal.statements.insert(proposal.statements.begin(), subject.earlier.back().sql);
      diagnosis.earlier = 1;
    }
  }
  diagnosis.text = fmt::format(
      "{} is emptied and loaded {} times by the same statement, although the tables that it is "
      "loaded from do not change in between. Each repeated load takes {} of CPU and {} I/Os for "
      "nothing.",
      target->name, readable_count(loads),
      readable_seconds(subject.run.result.figures.amp_cpu_seconds),
      readable_count(static_cast<double>(subject.run.result.figures.io_count)));
  proposal.description = fmt::format("Load {} once.", target->name);
  proposal.caveats = {rests_on_data("the source tables do not change between the loads")};
  diagnosis.proposals.push_back(std::move(proposal));
  return {diagnosis};
}

}  // namespace ampsim::tuning::advise
