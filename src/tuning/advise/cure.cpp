#include "tuning/advise/cure.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "core/text.hpp"
#include "pe/catalog/open_database.hpp"
#include "pe/parser/quoting.hpp"

namespace ampsim::tuning::advise {
namespace {

using Attempt = Prover::Attempt;

// After such a gain a rule's other proposals are not worth their time.
constexpr double kAmpleGain = 10;
// Rules give the safer proposal first, so a later one must be clearly better.
constexpr double kClearlyBetter = 1.5;
constexpr int kMostImprovements = 6;
constexpr double kMoreWork = 1.25;

template <class Item>
void append_new(std::vector<Item>& items, const std::vector<Item>& more) {
  for (const Item& item : more) {
    if (std::ranges::count(items, item) == 0) items.push_back(item);
  }
}

// A proposal on top of another.
struct Addition {
  std::string_view kind;
  std::string trouble;
  Proposal own;
  Proposal combined;
  bool keeps_statement = false;
};

struct Additions {
  std::vector<Addition> all;
  std::vector<std::string_view> evident_kinds;
};

Proposal combination(Proposal base, size_t replaced, const Proposal& more) {
  base.description += " " + more.description;
  std::ranges::copy(more.preparation, std::back_inserter(base.preparation));
  const auto place =
      base.statements.erase(base.statements.begin() + static_cast<int64_t>(replaced));
  base.statements.insert(place, more.statements.begin(), more.statements.end());
  append_new(base.caveats, more.caveats);
  append_new(base.counterexamples, more.counterexamples);
  return base;
}

// What the rules say of the attempt's costliest statement.
Additions additions_to(Scratch& scratch, const Attempt& attempt) {
  const std::vector<Execution>& executions = attempt.outcome.executions;
  const auto costliest = std::ranges::max_element(
      executions, {}, [](const Execution& each) { return work_of(each).critical; });
  Additions additions;
  if (is_trivial(*costliest)) return additions;

  pe::Session& session = scratch.session();
  const pe::Session::Trial trial(session);
  for (const std::string& sql : attempt.proposal.preparation) scratch.run(sql);
  for (auto earlier = executions.begin(); earlier != costliest; ++earlier)
    scratch.run(earlier->sql);
  const Outline outline(costliest->sql, session.catalog(), session.logon());
  for (const Rule& rule : rules()) {
    for (const Diagnosis& diagnosis : diagnoses_of(rule, {scratch, *costliest, outline})) {
      if (diagnosis.is_evident) additions.evident_kinds.push_back(rule.kind);
      for (const Proposal& proposal : diagnosis.proposals) {
        additions.all.push_back(
            {rule.kind, diagnosis.text, proposal,
             combination(attempt.proposal, costliest - executions.begin(), proposal),
             proposal.statements == std::vector{costliest->sql}});
      }
    }
  }
  return additions;
}

struct Verdict {
  Attempt attempt;
  std::optional<Prover::Gain> gain;
};

Verdict try_out(Scratch& scratch, Prover& prover, std::string_view kind, const Proposal& proposal,
                Attempt* rival = nullptr) {
  if (scratch.ran_out()) return {{.objection = "the time budget ran out"}};
  const size_t known = rival == nullptr ? 0 : rival->proposal.description.size() + 1;
  log(LogLevel::Info, "{} {}: trying{}: {}", scratch.progress(), kind,
      rival == nullptr ? "" : " as well", proposal.description.substr(known));
  Verdict verdict{prover.attempt(proposal, rival)};
  verdict.gain = prover.gain_of(verdict.attempt, rival);
  const std::string& objection = verdict.attempt.objection;
  log(LogLevel::Info, "{} {}: {}.", scratch.progress(), kind,
      verdict.gain ? "proved: " + verdict.gain->phrase
                   : "rejected: " + (objection.empty() ? "it gains too little" : objection));
  return verdict;
}

// The rewrite must add to what the preparation does alone, or the cause is not this one.
std::optional<Cure> with_preparation(Scratch& scratch, Prover& prover, std::string_view kind,
                                     const Attempt& rewrite) {
  for (const Addition& addition : additions_to(scratch, rewrite).all) {
    if (!addition.keeps_statement) continue;
    Verdict both = try_out(scratch, prover, kind, addition.combined);
    if (!both.gain) continue;
    Attempt alone = prover.attempt(
        {.preparation = addition.own.preparation, .statements = prover.statements()});
    if (alone.objection.empty() && !prover.gain_of(both.attempt, &alone)) continue;
    return Cure{&prover, std::move(both.attempt), *both.gain, {addition.trouble}};
  }
  return std::nullopt;
}

}  // namespace

Fix Cure::fix(const pe::Logon& logon) const {
  const Proposal& proposal = attempt.proposal;
  Fix fix{proposal.description, proposal.script(), gain.phrase, proposal.caveats,
          attempt.outcome.figures};
  if (!same_name(logon.default_database, pe::kDefaultUser)) {
    fix.sql.insert(0, "DATABASE " + pe::parser::quoted_name(logon.default_database) + ";\n");
  }
  const Outcome& before = prover->before();
  const Work& work = attempt.outcome.work;
  if (!before.error && work.total > kMoreWork * before.work.total &&
      work.critical < before.work.critical) {
    fix.caveats.emplace_back("It is more work in all, but the AMPs share it evenly.");
  }
  return fix;
}

std::optional<Cure> find_cure(Scratch& scratch, Prover& prover, std::string_view kind,
                              std::span<const Proposal> proposals) {
  std::optional<Cure> best;
  std::vector<Attempt> harmless;
  for (const Proposal& proposal : proposals) {
    if (best && best->gain.ratio >= kAmpleGain) break;
    const auto is_same = [&](const Proposal& other) { return other.script() == proposal.script(); };
    if (std::any_of(proposals.data(), &proposal, is_same)) continue;
    Verdict verdict = try_out(scratch, prover, kind, proposal);
    if (verdict.gain && (!best || verdict.gain->ratio > kClearlyBetter * best->gain.ratio)) {
      best = {&prover, std::move(verdict.attempt), *verdict.gain};
    } else if (verdict.attempt.objection.empty() && proposal.preparation.empty()) {
      harmless.push_back(std::move(verdict.attempt));
    }
  }
  for (const Attempt& rewrite : harmless) {
    if (!best) best = with_preparation(scratch, prover, kind, rewrite);
  }
  return best;
}

std::vector<std::string_view> improve(Scratch& scratch, Cure& cure) {
  for (int round = 1;; ++round) {
    const Additions additions = additions_to(scratch, cure.attempt);
    const auto improves = [&](const Addition& addition) {
      Verdict verdict =
          try_out(scratch, *cure.prover, addition.kind, addition.combined, &cure.attempt);
      const std::optional<Prover::Gain> whole =
          verdict.gain ? cure.prover->gain_of(verdict.attempt) : std::nullopt;
      if (!whole) return false;
      cure.attempt = std::move(verdict.attempt);
      cure.gain = *whole;
      cure.further_troubles.push_back("With that cured, another trouble shows. " +
                                      addition.trouble);
      return true;
    };
    if (round > kMostImprovements || std::ranges::none_of(additions.all, improves)) {
      return additions.evident_kinds;
    }
  }
}

}  // namespace ampsim::tuning::advise
