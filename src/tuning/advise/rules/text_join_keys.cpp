// A join on text, where both tables hold the same key as a number too.
#include "tuning/advise/evidence/equal_columns.hpp"
#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

std::vector<KeyPair> numeric_pairs(const Link& link) {
  constexpr size_t kMostPairs = 400;
  std::vector<KeyPair> pairs;
  for (const Field& near : link.near->fields) {
    if (near.stored() == nullptr || !near.stored()->column->type.is_numeric()) continue;
    for (const Field& far : link.far->fields) {
      if (are_alike(near, far) && pairs.size() < kMostPairs) pairs.push_back({&near, &far});
    }
  }
  return pairs;
}

// Equal in the joined rows is not enough: a branch is, but is no key.
bool stands_for(Scratch& scratch, const Field& number, const Field& text) {
  const Source& source = *text.source;
  const Answer answer = scratch.ask(fmt::format(
      "{}SELECT TOP 1 1 FROM {} GROUP BY {} HAVING MIN({}) <> MAX({})", with_clause(*source.block),
      table_sql(source), number.sql(), text.sql(), text.sql()));
  return !answer.types.empty() && answer.empty();
}

}  // namespace

Diagnoses text_join_keys(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Link& link : links_of(subject.outline)) {
    for (const KeyPair& text : link.keys) {
      const bool is_text =
          are_alike(*text.near, *text.far) && text.near->stored()->column->type.is_character();
      if (!is_text || !link.is_as_written()) continue;
      for (const KeyPair& number : equal_when_joined(subject.scratch, link, numeric_pairs(link))) {
        if (!stands_for(subject.scratch, *number.near, *text.near) ||
            !stands_for(subject.scratch, *number.far, *text.far)) {
          continue;
        }
        const std::string equality = number.near->sql() + " = " + number.far->sql();
        Rewrite rewrite(subject.outline);
        rewrite.replace(*link.near->block, text.condition->expression->span, equality);
        Diagnosis diagnosis{
            fmt::format("The join's key is text: {} is {}. Text is longer in the spool than a "
                        "number, and is hashed "
                        "and compared character by character. Both tables hold the same key as a "
                        "number, in {} and {}.",
                        text.near->title(), text.near->stored()->column->type.name(),
                        number.near->title(), number.far->title())};
        if (const std::optional<Move> move = move_of(subject.run, *link.near)) {
          diagnosis.text += " " + move->phrase(subject.amp_count()) + ".";
          diagnosis.step = move->step;
        }
        diagnosis.proposals.push_back(
            {.description = fmt::format("Join on the numbers: {}.", equality),
             .statements = {rewrite.statement()},
             .caveats = {rests_on_data("the numbers are equal exactly where the texts are")}});
        diagnoses.push_back(std::move(diagnosis));
        break;
      }
    }
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
