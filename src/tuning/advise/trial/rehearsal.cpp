#include "tuning/advise/trial/rehearsal.hpp"

#include <algorithm>

#include "tuning/advise/evidence/plan_facts.hpp"
#include "tuning/advise/sql/statement_texts.hpp"

namespace ampsim::tuning::advise {
namespace {

// Each open trial costs a little memory. Past this many, a trivial request does not keep its own.
constexpr size_t kCheapCheckpoints = 200;

}  // namespace

Rehearsal::~Rehearsal() {
  while (!checkpoints_.empty()) checkpoints_.pop_back();
}

std::vector<StatementResult> Rehearsal::execute(const pe::RequestText& request,
                                                uint64_t logged_id) {
  pe::Session& session = scratch_.session();
  std::vector<std::string> texts = statement_texts(request, session.catalog(), session.logon());
  const size_t first = history_.size();
  checkpoints_.emplace_back(session, first);
  std::vector<StatementResult> results = scratch_.execute(request);
  texts.resize(results.size());
  for (size_t index = 0; index < results.size(); ++index) {
    const std::span<const plans::StepRecord> steps = session.steps_of(results[index].query_id);
    Execution execution{texts[index], results[index], {steps.begin(), steps.end()}};
    execution.result.result = {};
    if (logged_id != 0) execution.result.query_id = logged_id;
    if (is_trivial(execution) && !meets_duplicates(execution) &&
        joins_of(execution, scratch_.amp_count()).empty()) {
      execution.steps.clear();
    }
    history_.push_back(std::move(execution));
  }
  if (checkpoints_.size() > kCheapCheckpoints &&
      std::ranges::all_of(history().subspan(first), is_trivial)) {
    checkpoints_.pop_back();
    scratch_.execute(request);
  }
  return results;
}

void Rehearsal::revisit(size_t statement, const std::function<void()>& work) {
  pe::Session& session = scratch_.session();
  while (checkpoints_.back().statement > statement) checkpoints_.pop_back();
  const size_t first = checkpoints_.back().statement;
  checkpoints_.pop_back();
  checkpoints_.emplace_back(session, first);

  for (size_t earlier = first; earlier < statement; ++earlier) {
    if (!history_[earlier].sql.empty()) scratch_.run(history_[earlier].sql);
  }
  scratch_.end_transaction();
  scratch_.hold_clock();
  work();
}

}  // namespace ampsim::tuning::advise
