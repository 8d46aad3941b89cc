#include <algorithm>

#include "core/text.hpp"
#include "pe/statements/logon.hpp"
#include "pe/statements/statements.hpp"

namespace ampsim::pe {
namespace {

// Each "name=value" of a query band.
std::vector<std::string> pairs_of(std::string_view band) {
  std::vector<std::string> pairs;
  while (band.find_first_not_of(" \t\r\n") != std::string_view::npos) {
    band.remove_prefix(band.find_first_not_of(" \t\r\n"));
    const std::string_view pair = band.substr(0, band.find(';'));
    if (pair.find('=') == std::string_view::npos || pair.starts_with('=')) {
      fail(ErrorCode::Syntax, "Syntax error: '{}' in the query band is not name=value.", pair);
    }
    pairs.emplace_back(pair);
    band.remove_prefix(std::min(pair.size() + 1, band.size()));
  }
  return pairs;
}

std::string_view pair_name(std::string_view pair) {
  return pair.substr(0, pair.find('='));
}

}  // namespace

void run(const syntax::SetSession& statement, StatementContext& context) {
  Logon& logon = context.logon;
  context.result.message = "Statement accepted.";
  if (statement.default_database) {
    logon.default_database = context.database(*statement.default_database)->name;
    context.result.message = "New default database accepted.";
  }
  if (statement.time_zone_minutes.value_or(0) != 0) {
    context.warn("The time zone only moves the clock: values WITH TIME ZONE still show +00:00.");
  }
  logon.ansi_dates = statement.ansi_dates.value_or(logon.ansi_dates);
  logon.time_zone_minutes = statement.time_zone_minutes.value_or(logon.time_zone_minutes);
}

void run(const syntax::SetQueryBand& statement, StatementContext& context) {
  std::string& band = statement.for_transaction ? context.logon.transaction_query_band
                                                : context.logon.session_query_band;
  std::vector<std::string> pairs = pairs_of(statement.update ? band : "");
  for (const std::string& pair : pairs_of(statement.pairs)) {
    std::erase_if(pairs,
                  [&](const auto& old) { return same_name(pair_name(old), pair_name(pair)); });
    pairs.push_back(pair);
  }
  band.clear();
  for (const std::string& pair : pairs) band += pair + ";";
  context.result.message = "Set QUERY_BAND accepted.";
}

}  // namespace ampsim::pe
