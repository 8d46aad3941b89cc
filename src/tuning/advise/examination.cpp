#include "tuning/advise/examination.hpp"

#include <algorithm>

#include "core/cancellation.hpp"
#include "core/text.hpp"
#include "tuning/advise/cure.hpp"

namespace ampsim::tuning::advise {
namespace {

constexpr size_t kMostReaders = 3;

struct Suspicion {
  std::string_view kind;
  Diagnosis diagnosis;
  std::optional<Cure> cure;
};

bool reads_table(const Outline& outline, const std::string& name) {
  for (const Block& block : outline.blocks()) {
    for (const Source& source : block.sources) {
      if (source.reference != nullptr && same_name(source.reference->name.name, name)) return true;
    }
  }
  return false;
}

bool have_one_plan(const Cure& left, const Cure& right) {
  const Work& one = left.attempt.outcome.work;
  const Work& other = right.attempt.outcome.work;
  return one.total == other.total && one.critical == other.critical;
}

class Examination {
 public:
  Examination(Scratch& scratch, std::span<const Execution> script, size_t statement)
      : script_(script),
        statement_(statement),
        run_(completed(scratch, script[statement])),
        outline_(run_.sql, scratch.session().catalog(), scratch.session().logon()),
        subject_{scratch, run_, outline_, script.first(statement), script.subspan(statement + 1)} {}

  std::vector<Finding> findings();

 private:
  static Execution completed(Scratch& scratch, const Execution& first_run);
  std::vector<std::string> readers_after(size_t last) const;
  void consult(const Rule& rule);
  void improve_best();
  Finding finding_of(const Suspicion& suspicion) const;

  std::span<const Execution> script_;
  size_t statement_;
  Execution run_;
  Outline outline_;
  Subject subject_;
  std::map<std::pair<size_t, size_t>, Prover> provers_;  // By the statements that they replace.
  std::vector<Suspicion> suspicions_;
};

// The steps that a statement did not reach for lack of spool are evidence too.
Execution Examination::completed(Scratch& scratch, const Execution& first_run) {
  if (!first_run.failed_with(ErrorCode::NoSpoolSpace)) return first_run;
  const pe::Session::Trial trial(scratch.session());
  scratch.lift_spool_limit();
  Execution unlimited = scratch.run(first_run.sql);
  return unlimited.result.error ? first_run : unlimited;
}

// The cheap queries that come next and read the changed table are part of the proof.
std::vector<std::string> Examination::readers_after(size_t last) const {
  std::vector<std::string> readers;
  const std::optional<syntax::ObjectName> target = outline_.target_name();
  double allowance = work_of(run_).critical;
  for (const Execution& next : script_.subspan(last + 1)) {
    allowance -= work_of(next).critical;
    if (!target || next.sql.empty() || next.result.error || allowance < 0) break;
    const std::unique_ptr<Outline> outline = subject_.outline_of(next);
    const bool is_query = std::holds_alternative<syntax::Query>(outline->statement());
    if (!is_query || !reads_table(*outline, target->name) || readers.size() == kMostReaders) break;
    readers.push_back(next.sql);
  }
  return readers;
}

void Examination::consult(const Rule& rule) {
  for (Diagnosis& diagnosis : diagnoses_of(rule, subject_)) {
    const size_t first = statement_ - diagnosis.earlier;
    const size_t last = statement_ + diagnosis.later;
    const std::vector<std::string> readers = readers_after(last);
    std::vector<std::string> original;
    for (size_t index = first; index <= last; ++index) original.push_back(script_[index].sql);
    std::ranges::copy(readers, std::back_inserter(original));
    for (Proposal& proposal : diagnosis.proposals) {
      std::ranges::copy(readers, std::back_inserter(proposal.statements));
    }
    Prover& prover = provers_.try_emplace({first, last}, subject_.scratch, original).first->second;
    std::optional<Cure> cure = find_cure(subject_.scratch, prover, rule.kind, diagnosis.proposals);
    const auto has_it = [&](const Suspicion& other) {
      return cure && other.cure && have_one_plan(*other.cure, *cure);
    };
    if ((cure || diagnosis.is_evident) && std::ranges::none_of(suspicions_, has_it)) {
      suspicions_.push_back({rule.kind, std::move(diagnosis), std::move(cure)});
    }
  }
}

// What the best cure also ends was only a symptom.
void Examination::improve_best() {
  std::ranges::stable_sort(suspicions_, std::greater(), [](const Suspicion& each) {
    return each.cure ? each.cure->gain.ratio : 0;
  });
  if (suspicions_.empty() || !suspicions_[0].cure) return;
  const std::vector<std::string_view> remaining = improve(subject_.scratch, *suspicions_[0].cure);
  std::erase_if(suspicions_, [&](const Suspicion& each) {
    return !each.cure && std::ranges::count(remaining, each.kind) == 0;
  });
}

Finding Examination::finding_of(const Suspicion& suspicion) const {
  const StatementResult& first_run = script_[statement_].result;
  Finding finding{.query_id = first_run.query_id,
                  .statement = run_.sql,
                  .kind = std::string(suspicion.kind),
                  .diagnosis = suspicion.diagnosis.text,
                  .step = suspicion.diagnosis.step,
                  .before = first_run.figures,
                  .error = first_run.error};
  if (script_[statement_].failed_with(ErrorCode::NoSpoolSpace)) {
    finding.diagnosis += " The statement runs out of spool, and fails with 2646.";
  } else if (script_[statement_].failed_with(kPastDeadline)) {
    finding.diagnosis += " The statement was stopped when the time budget ran out.";
  }
  if (const std::optional<Cure>& cure = suspicion.cure) {
    for (const std::string& more : cure->further_troubles) finding.diagnosis += "\n" + more;
    finding.before = cure->prover->before().figures;
    finding.fix = cure->fix(subject_.scratch.session().logon());
  }
  return finding;
}

std::vector<Finding> Examination::findings() {
  for (const Rule& rule : rules()) {
    if (!rule.is_general) consult(rule);
  }
  const auto is_cured = [](const Suspicion& each) { return each.cure.has_value(); };
  if (std::ranges::none_of(suspicions_, is_cured)) {
    for (const Rule& rule : rules()) {
      if (rule.is_general) consult(rule);
    }
  }
  improve_best();
  if (suspicions_.empty() && script_[statement_].failed_with(ErrorCode::NoSpoolSpace)) {
    suspicions_.push_back({kOutOfSpool, {script_[statement_].result.error->what()}});
  }
  std::vector<Finding> findings;
  for (const Suspicion& suspicion : suspicions_) findings.push_back(finding_of(suspicion));
  return findings;
}

}  // namespace

std::vector<Finding> examine(Scratch& scratch, std::span<const Execution> script,
                             size_t statement) {
  return Examination(scratch, script, statement).findings();
}

}  // namespace ampsim::tuning::advise
