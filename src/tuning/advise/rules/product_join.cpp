// A join without an equality compares every pair of rows. Where the condition is an OR of
// equalities, each can be a join of its own under UNION ALL. A missing condition has no cure here,
// since adding one changes the result.
#include <fmt/format.h>
#include <algorithm>

#include "core/readable.hpp"
#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/extraction.hpp"

namespace ampsim::tuning::advise {
namespace {

// With a table of a few bands or rates a product join is the right plan.
constexpr double kFewRows = 50;
constexpr double kManyPairs = 250'000;

bool joins_by_equality(const Block& block, const syntax::Expression& alternative) {
  return std::ranges::any_of(operands_of(alternative, "and"), [&](const syntax::Expression* test) {
    return !join_operands({&block, test}).empty();
  });
}

// In WHERE, an ON condition would also drop the rows that an outer join around it fills with NULLs.
bool can_move_to_where(const Condition& condition) {
  const syntax::TableReference* join = condition.join;
  if (join == nullptr) return true;
  const auto is_optional = [&](const Source* source) {
    return source->outer_join != nullptr && contains(source->outer_join->span, join->span);
  };
  return join->join == syntax::JoinKind::Inner &&
         std::ranges::none_of(sources_in(*condition.block, join->span), is_optional);
}

std::optional<Proposal> join_each_alternative(const Condition& condition) {
  const Block& block = *condition.block;
  const std::vector<const syntax::Expression*> alternatives =
      operands_of(*condition.expression, "or");
  if (alternatives.size() < 2 || !can_move_to_where(condition) || block.select == nullptr)
    return std::nullopt;
  std::vector<std::string> earlier;
  std::vector<std::string> branches;
  for (const syntax::Expression* alternative : alternatives) {
    if (!joins_by_equality(block, *alternative)) return std::nullopt;
    const std::string test = Formula(block, *alternative).sql();
    branches.push_back(earlier.empty()
                           ? test
                           : fmt::format("{}\n    AND CASE WHEN {} THEN 1 ELSE 0 END = 0", test,
                                         fmt::join(earlier, " OR ")));
    earlier.push_back(test);
  }
  return Proposal{.description = "Join on each side of the OR by itself, under UNION ALL.",
                  .statements = {split_by(block, branches, &condition)}};
}

// One that spans the sources of a step, and is no equality.
const Condition* unequal_condition(const Subject& subject, uint32_t step) {
  for (const Block& block : subject.outline.blocks()) {
    for (const Condition& condition : block.conditions) {
      const Formula formula(block, *condition.expression);
      if (formula.fields().empty() || formula.only_source() != nullptr ||
          has_subquery(*condition.expression) || !join_operands(condition).empty()) {
        continue;
      }
      const Field* stored = formula.fields()[0]->stored();
      if (stored == nullptr || step_draws_on(subject.run, step, *stored->source)) return &condition;
    }
  }
  return nullptr;
}

}  // namespace

Diagnoses product_join(const Subject& subject) {
  Diagnoses diagnoses;
  for (const JoinFact& fact : joins_of(subject.run, subject.amp_count())) {
    const double pairs = fact.probe_rows * fact.build_rows;
    if (!fact.is_product() || std::min(fact.probe_rows, fact.build_rows) < kFewRows ||
        pairs < kManyPairs)
      continue;
    Diagnosis diagnosis{.text = fmt::format("Step {} is a product join: it compares each of {} "
                                            "with each of {}, which is {} pairs. ",
                                            fact.step, readable_count(fact.probe_rows, "row"),
                                            readable_count(fact.build_rows), readable_count(pairs)),
                        .step = fact.step,
                        .is_evident = true};
    const Condition* condition = unequal_condition(subject, fact.step);
    if (condition == nullptr) {
      diagnosis.text +=
          "No condition links the two sides. If one was forgotten, the result is wrong too.";
    } else {
      diagnosis.text +=
          fmt::format("The condition {} is no equality, so the rows cannot be matched by hash.",
                      Rewrite(subject.outline).text(*condition));
      if (auto proposal = join_each_alternative(*condition))
        diagnosis.proposals.push_back(*proposal);
    }
    diagnoses.push_back(std::move(diagnosis));
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
