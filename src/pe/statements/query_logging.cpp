#include <algorithm>

#include "pe/log/query_log.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/statements/answers.hpp"
#include "pe/statements/statements.hpp"

namespace ampsim::pe {
namespace {

constexpr uint64_t kLongestQueryText = 10'000;

void show_rules(StatementContext& context) {
  std::vector<std::string> lines;
  for (const LoggingRule& rule : context.query_log().rules()) {
    const std::string whom = rule.user.empty() ? "ALL" : parser::quoted_name(rule.user);
    lines.push_back(rule.is_on ? fmt::format("BEGIN QUERY LOGGING WITH ALL LIMIT SQLTEXT={} ON {};",
                                             rule.text_length, whom)
                               : fmt::format("END QUERY LOGGING ON {};", whom));
  }
  answer_with_lines("Rule", lines, context.result);
}

}  // namespace

void run(const syntax::QueryLogging& statement, StatementContext& context) {
  using Action = syntax::QueryLogging::Action;
  if (statement.action == Action::Show) return show_rules(context);
  context.result.message = "Query logging statement accepted.";
  // Each statement is in the log as soon as it ends, so there is never anything to flush.
  if (statement.action == Action::Flush || context.plan_only) return;
  LoggingRule rule{.is_on = statement.action == Action::Begin};
  rule.text_length = std::min(statement.text_length.value_or(rule.text_length), kLongestQueryText);
  if (statement.users.empty()) context.query_log().set_rule(rule);
  for (const std::string& user : statement.users) {
    rule.user = user;
    context.query_log().set_rule(rule);
  }
  if (rule.is_on && !context.settings.query_log) {
    context.warn("Nothing is logged in this job, because the setting log.enabled is false.");
  }
}

}  // namespace ampsim::pe
