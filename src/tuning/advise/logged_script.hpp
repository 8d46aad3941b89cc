#pragma once

#include "pe/log/log_reader.hpp"
#include "tuning/advise/trial/scratch.hpp"

// From the query log to scripts that can be run again on today's database.
namespace ampsim::tuning::advise {

// Did it have steps of the kind that rules can look at?
bool is_query_or_change(const pe::LoggedStatement& statement);

// One run of each of the statements that took most time in all, whatever their literals. Those that
// ran out of spool come first, and those that only make up a table's rows last.
std::vector<const pe::LoggedStatement*> worst_statements(std::span<const pe::LoggedStatement> log,
                                                         size_t count);

// A logged statement with what it needs around it.
struct LoggedScript {
  std::vector<std::string> before;
  const pe::LoggedStatement* subject = nullptr;
  std::vector<std::string> after;
  // Where the table that it made or filled had to be put back as it found it.
  std::string fix_prefix;
  std::string caveat;
};

// The session must be logged on as the statement was.
LoggedScript script_around(const pe::LoggedStatement& statement,
                           std::span<const pe::LoggedStatement> log, pe::Session& session);

}  // namespace ampsim::tuning::advise
