// A plan that rests on guesses, because the columns that it joins and filters on have no
// statistics.
#include <algorithm>

#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

// Those of the tables that `step` draws on, or for step 0 of all.
WantedStatistics statistics_for(const Subject& subject, uint32_t step) {
  const auto matters = [&](const Field* field) {
    const Field* stored = field == nullptr ? nullptr : field->stored();
    return stored != nullptr && (step == 0 || step_draws_on(subject.run, step, *stored->source));
  };
  WantedStatistics wanted;
  for (const Source* source : subject.outline.stored_sources()) {
    for (const Filter& filter : filters_of(*source)) {
      const Field* field = filter.formula.only_field();
      if (matters(field)) wanted.add_columns({&field, 1});
    }
  }
  for (const Link& link : links_of(subject.outline)) {
    std::vector<const Field*> keys;
    for (const KeyPair& key : link.keys) keys.push_back(key.near);
    if (matters(keys[0])) wanted.add_columns(keys);
  }
  for (const Block& block : subject.outline.blocks()) {
    const std::vector<const Field*> keys = group_keys(block);
    const bool is_joined_later = !block.users.empty() && !keys.empty();
    if (is_joined_later && std::ranges::all_of(keys, matters)) wanted.add_columns(keys);
    for (const Condition& condition : block.conditions) {
      for (const Operand& written : join_operands(condition)) {
        const Operand operand = written.definition();
        const Formula formula = operand.formula();
        if (operand.field() == nullptr && matters(formula.only_field()))
          wanted.add_expression(formula);
      }
    }
  }
  return wanted;
}

}  // namespace

Diagnoses missing_statistics(const Subject& subject) {
  const std::optional<Misestimate> misestimate = misestimate_of(subject.run, subject.amp_count());
  const std::vector<Move> copies = large_duplications(subject.run, subject.amp_count());
  if (!misestimate && copies.empty()) return {};

  Diagnosis diagnosis{.step = misestimate ? misestimate->step : copies[0].step};
  for (const uint32_t step : {diagnosis.step, 0U}) {
    const WantedStatistics wanted = statistics_for(subject, step);
    const bool is_new =
        diagnosis.proposals.empty() || diagnosis.proposals[0].preparation != wanted.statements();
    if (wanted.empty() || !is_new) continue;
    diagnosis.proposals.push_back(wanted.proposal(subject.run.sql));
  }
  if (diagnosis.proposals.empty()) return {};
  diagnosis.text =
      "Statistics are missing on columns that the statement filters or joins on, so its plan rests "
      "on guesses.";
  if (misestimate) diagnosis.text += " " + misestimate->phrase;
  if (!copies.empty()) diagnosis.text += " " + copies[0].phrase(subject.amp_count()) + ".";
  return {diagnosis};
}

}  // namespace ampsim::tuning::advise
