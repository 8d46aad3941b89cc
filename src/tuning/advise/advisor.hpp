#pragma once

#include "bteq/script_runner.hpp"
#include "tuning/advise/guards.hpp"

// The tuning assistant. It works on a scratch copy, so neither tables nor the query log change.
//
//   trial/      runs statements on that copy, and judges proposals
//   sql/        resolves a statement's names, and edits its text
//   evidence/   reads plans and meters, and asks the data
//   rules/      a trouble a file: each diagnoses and proposes
namespace ampsim::tuning {

struct AdviceOptions {
  double budget_seconds = 300;
  size_t worst_count = 20;  // Of the log's statements.
  // In place of diagnoses, rank this table's primary indexes. It is spelled as in SQL.
  std::optional<std::string> table;
  Guards guards;
};

struct Advice {
  std::vector<Finding> findings;
  size_t statements = 0;  // That were looked at.
  // The statements and the tables on which `findings` are all that there is to say, even if that is
  // nothing. Empty if the time ran out.
  std::vector<std::string> settled_statements;
  std::vector<std::string> settled_tables;
  std::vector<std::string> breaches;
  bool ran_out_of_time = false;
  bool script_failed = false;  // For another cause than spool or time.
};

// Runs a BTEQ job with the options that it is given, and gives its exit status.
using ScriptJob = std::function<int(const bteq::ScriptOptions&)>;

Advice advise_on_script(pe::Session& session, const ScriptJob& job, bteq::ScriptOptions scripts,
                        const AdviceOptions& options);
Advice advise_on_log(pe::Session& session, const AdviceOptions& options);

}  // namespace ampsim::tuning
