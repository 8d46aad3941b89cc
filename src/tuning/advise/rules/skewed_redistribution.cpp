// Rows redistributed on a key with a hot value. Statistics let the optimizer see it coming, and
// leave those rows in place. Failing that, the hot value is joined apart under UNION ALL.
#include <algorithm>

#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/extraction.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

// Those rows go where the table's primary index says, which is another rule's concern.
bool fills_table(const Move& move, const Execution& execution) {
  return std::ranges::any_of(execution.steps, [&](const plans::StepRecord& record) {
    const auto* spool = std::get_if<plans::SpoolScan>(&record.step.pipeline.source);
    return std::holds_alternative<plans::TableSink>(record.step.sink) && spool != nullptr &&
           spool->spool == move.sink->spool;
  });
}

void add_cures(const Subject& subject, const Move& move, const Link& link, Diagnosis& diagnosis) {
  std::vector<const Field*> keys;
  for (const KeyPair& key : link.keys) {
    if (move.is_keyed_on(*key.near)) keys.push_back(key.near);
  }
  WantedStatistics wanted;
  wanted.add_columns(keys);
  if (!wanted.empty()) {
    diagnosis.text +=
        fmt::format(" Statistics are missing on {}, so the optimizer took its values to be even.",
                    wanted.titles());
    diagnosis.proposals.push_back(wanted.proposal(subject.run.sql));
  }
  const Block& block = *link.near->block;
  if (move.sink->keys.size() != 1 || block.select == nullptr) return;
  const std::string key = keys[0]->sql();
  const std::string& hot = move.record->hot_keys[0].value;
  const std::string halves[]{fmt::format("({0} <> {1} OR {0} IS NULL)", key, hot),
                             fmt::format("{} = {}", key, hot)};
  diagnosis.proposals.push_back(
      {.description =
           fmt::format("Join the rows with {} = {} apart from the rest.", keys[0]->title(), hot),
       .statements = {split_by(block, halves)},
       .caveats = {
           "It names the value that is hot today. The result is right for any data, but the "
           "gain ends if another value becomes hot."}});
}

}  // namespace

Diagnoses skewed_redistribution(const Subject& subject) {
  Diagnoses diagnoses;
  const std::vector<Link> links = links_of(subject.outline);
  for (const Move& move : skewed_moves(subject.run, subject.amp_count())) {
    const auto link = std::ranges::find_if(links, [&](const Link& each) {
      return std::ranges::any_of(each.keys,
                                 [&](const KeyPair& key) { return move.is_keyed_on(*key.near); });
    });
    const bool is_joined = link != links.end();
    if (fills_table(move, subject.run) || (is_joined && move.is_hot_with_null())) continue;
    Diagnosis diagnosis{.text = "A skewed redistribution leaves one AMP to do most of the work. " +
                                skew_phrase(move, subject.amp_count()),
                        .step = move.step,
                        .is_evident = is_crippling(move, subject.run, subject.amp_count())};
    if (is_joined) add_cures(subject, move, *link, diagnosis);
    diagnoses.push_back(std::move(diagnosis));
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
