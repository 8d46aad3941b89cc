// A large table copied to every AMP, which is how the optimizer joins on a column of an outer
// join's spool. With the other joins stored first, that column belongs to a table:
//
//   SELECT ... FROM s LEFT JOIN a ON ...       CREATE VOLATILE TABLE v AS (SELECT ... FROM s
//   LEFT JOIN big ON big.k = s.k          ->     LEFT JOIN a ON ... LEFT JOIN c ON ...) ...;
//   LEFT JOIN c ON ...                         SELECT ... FROM v LEFT JOIN big ON big.k = v.k
#include <algorithm>

#include "pe/parser/quoting.hpp"
#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/extraction.hpp"

namespace ampsim::tuning::advise {
namespace {

// So many times the rows of all the statement's tables are a trouble, cure or no cure.
constexpr double kEvidentCopies = 16;

// "s JOIN a ON ... JOIN b ON ...", from its innermost join to its outermost.
std::vector<const syntax::TableReference*> chain_holding(const Source& source) {
  std::vector<const syntax::TableReference*> chain;
  for (const syntax::TableReference& whole : source.block->select->from) {
    if (!contains(whole.span, source.reference->span)) continue;
    for (const auto* join = &whole; !join->sides.empty(); join = join->sides.data()) {
      chain.insert(chain.begin(), join);
    }
  }
  return chain;
}

// From the word JOIN to the end of its ON clause.
syntax::Span tail_of(const syntax::TableReference& join) {
  return {join.sides[0].span.end,
          join.condition ? join.condition->span.end : join.sides[1].span.end};
}

struct Parts {
  std::vector<const Source*> first_sources;
  std::vector<syntax::Span> first;
  std::vector<syntax::Span> second;
  bool first_has_outer_join = false;
};

// The second part is the large table's join, and the joins that depend on it.
std::optional<Parts> divide(std::span<const syntax::TableReference* const> chain,
                            const Source& large) {
  const Block& block = *large.block;
  Parts parts{sources_in(block, chain[0]->sides[0].span), {chain[0]->sides[0].span}};
  std::vector<const Source*> waiting{&large};
  for (const syntax::TableReference* join : chain) {
    const bool is_left = join->join == syntax::JoinKind::Left;
    if (!is_left && join->join != syntax::JoinKind::Inner) return std::nullopt;
    const auto is_waiting = [&](const Use& use) {
      return std::ranges::count(waiting, use.field->source) > 0;
    };
    const bool must_wait =
        std::ranges::any_of(block.outline->uses_in(*block.document, tail_of(*join)), is_waiting);
    std::ranges::copy(sources_in(block, join->sides[1].span),
                      std::back_inserter(must_wait ? waiting : parts.first_sources));
    (must_wait ? parts.second : parts.first).push_back(tail_of(*join));
    parts.first_has_outer_join |= is_left && !must_wait;
  }
  if (std::ranges::count(parts.first_sources, &large) > 0) return std::nullopt;
  return parts;
}

std::optional<Proposal> join_it_last(const Subject& subject, const Source& large) {
  const Block& block = *large.block;
  if (block.select == nullptr || block.outer != nullptr || large.reference == nullptr) return {};
  const std::vector<const syntax::TableReference*> chain = chain_holding(large);
  std::optional<Parts> parts = chain.empty() ? std::nullopt : divide(chain, large);
  if (!parts || !parts->first_has_outer_join) return {};

  const Extraction extraction(block, parts->first_sources, parts->first,
                              subject.unused_table_name("joined_first"));
  const Rewrite unchanged(subject.outline);
  std::string first;
  std::vector<std::string> filters;
  for (const syntax::Span span : parts->first) first += unchanged.text(block, span);
  for (const Source* source : parts->first_sources) {
    if (source->outer_join != nullptr) continue;
    for (const Filter& filter : filters_of(*source)) {
      if (filter.condition->join == nullptr) filters.push_back(filter.formula.sql());
    }
  }
  if (!filters.empty()) first += "\nWHERE " + all_of(filters);

  Rewrite rewrite = extraction.redirected();
  std::string second = extraction.name();
  for (const syntax::Span span : parts->second) second += rewrite.text(block, span);
  rewrite.replace(block, chain.back()->span, second);
  return Proposal{
      .description = fmt::format("Split the statement in two: store the other joins in a volatile "
                                 "table, and join {} to that.",
                                 large.title()),
      .statements = {fmt::format("CREATE MULTISET VOLATILE TABLE {} AS (\n{}SELECT {}\nFROM {}\n"
                                 ") WITH DATA NO PRIMARY INDEX ON COMMIT PRESERVE ROWS",
                                 extraction.name(), with_clause(block), extraction.select_list(),
                                 first),
                     rewrite.statement()},
      .caveats = {
          fmt::format("Drop {} before running it again in one session.", extraction.name())}};
}

// The outermost source that holds the stored table and nothing else.
const Source& as_joined(const Source& stored) {
  const Block& block = *stored.block;
  const bool is_wrapped =
      block.sources.size() == 1 && block.users.size() == 1 && block.users[0]->whole == nullptr;
  return is_wrapped ? as_joined(*block.users[0]) : stored;
}

}  // namespace

Diagnoses large_duplication(const Subject& subject) {
  const std::vector<Move> moves = large_duplications(subject.run, subject.amp_count());
  if (moves.empty()) return {};
  const Move& move = moves[0];
  Diagnosis diagnosis{.step = move.step,
                      .is_evident = move.rows >= kEvidentCopies * rows_in_tables(subject.run)};
  std::vector<const Source*> copied = subject.outline.stored_sources();
  std::erase_if(copied,
                [&](const Source* each) { return !step_draws_on(subject.run, move.step, *each); });
  diagnosis.text = fmt::format(
      "{}: {} is too large to be copied to every AMP.", move.phrase(subject.amp_count()),
      copied.size() == 1 ? copied[0]->title() : "this intermediate result");
  if (copied.size() != 1) return {diagnosis};
  if (std::optional<Proposal> split = join_it_last(subject, as_joined(*copied[0]))) {
    diagnosis.text +=
        " It is joined to the spool of an earlier outer join. The optimizer has no confidence in "
        "how that spool's columns are distributed, so it will not redistribute on them.";
    diagnosis.proposals.push_back(std::move(*split));
  }
  return {diagnosis};
}

}  // namespace ampsim::tuning::advise
