#include <algorithm>
#include <iostream>

#include "core/text.hpp"
#include "dialects.hpp"
#include "pe/dispatcher/dispatcher.hpp"
#include "query_generator.hpp"
#include "reference.hpp"
#include "schema_generator.hpp"
#include "suites.hpp"

namespace ampsim::tests {
namespace {

using Lines = std::vector<std::string>;
using Kind = QueryGenerator::Kind;

constexpr int kQueriesPerSeed = 100;

struct Check {
  Kind kind;
  std::string sql;
  std::optional<Lines> expected;  // Where SQLite has no answer, the first system's takes its place.
};

// What SQL defines about an answer: neither which of two equal texts it shows, nor an order that
// was not asked for.
Lines defined_part(Lines lines, Kind kind) {
  for (std::string& line : lines) line = to_lower(line);
  if (kind != Kind::OrderedQuery) std::sort(lines.begin(), lines.end());
  return lines;
}

std::vector<Check> generate_checks(Dice& dice) {
  const Schema schema = generate_schema(dice);
  Reference reference;
  std::vector<Check> checks;
  const auto add = [&](Kind kind, const std::string& sql) {
    const auto rows = reference.answer(in_dialect(sql, Dialect::Sqlite));
    if (!rows) return false;
    Check& check = checks.emplace_back(Check{kind, in_dialect(sql, Dialect::Teradata)});
    if (kind != Kind::TeradataQuery) check.expected = defined_part(lines_of(*rows), kind);
    return true;
  };
  for (const std::string& sql : schema.statements) add(Kind::Change, sql);
  reference.limit_work();
  QueryGenerator generator(dice, schema.tables);
  for (int queries = 0; queries < kQueriesPerSeed;) {
    const QueryGenerator::Statement statement = generator.next();
    if (add(statement.kind, statement.sql) && statement.kind != Kind::Change) ++queries;
  }
  return checks;
}

// Tables this small would all be hash-joined and never sliced, unless the settings forced it.
Settings choose_settings(cli::SettingSources sources, Dice& dice) {
  const auto sometimes = [&](size_t one_in, const char* key, const char* value) {
    if (dice.one_in(one_in)) sources.assignments.emplace(sources.assignments.begin(), key, value);
  };
  sometimes(3, "optimizer.hash_join", "false");
  sometimes(4, "optimizer.merge_join", "false");
  sometimes(2, "optimizer.partition_contexts", "2");
  sometimes(2, "optimizer.slice_rows", "1");
  return sources.resolve();
}

// The rows as they came, then the counted figures.
Lines outcome_of(pe::Session& session, const std::string& sql) {
  const StatementResult statement = execute(session, sql);
  Lines lines =
      statement.error ? Lines{describe(*statement.error)} : lines_of(rows_of(statement.result));
  const Figures& counted = statement.figures;
  lines.push_back(fmt::format("{} AMPs, {} I/O, {} spool, {} redistributed, {} duplicated",
                              counted.active_amps, counted.io_count, counted.spool_bytes,
                              counted.redistributed_rows, counted.duplicated_rows));
  return lines;
}

// One AMP count and one profile, on which each statement runs in memory, within a limit, or both.
class CheckedSystem {
 public:
  CheckedSystem(const TestSystem& system, uint32_t amps, const Settings& settings,
                std::optional<uint64_t> low_limit, std::string name)
      : session_(system.dispatcher, {.amp_count = amps}, settings),
        usual_limit_(settings.memory_limit),
        low_limit_(low_limit),
        name_(std::move(name)) {}

  size_t count_failures(std::vector<Check>& checks) {
    size_t failures = 0;
    for (size_t index = 0; index < checks.size(); ++index) {
      failures += passes(checks[index], fmt::format("{}, statement {}", name_, index)) ? 0 : 1;
    }
    return failures;
  }

 private:
  bool passes(Check& check, const std::string& place) {
    const bool is_change = check.kind == Kind::Change;
    const Lines outcome = run(check, is_change && low_limit_ ? low_limit_ : usual_limit_);
    std::cout << fmt::format("{}: {}\n", place, outcome.back());
    const Lines answer = defined_part({outcome.begin(), outcome.end() - 1}, check.kind);
    if (!check.expected && (answer.empty() || !answer.front().starts_with("error"))) {
      check.expected = answer;
    }
    if (answer != check.expected) {
      print_mismatch(place, check.sql, check.expected.value_or(Lines()), answer);
      return false;
    }
    if (is_change || !low_limit_) return true;
    const Lines spilled = run(check, low_limit_);
    if (spilled != outcome) {
      print_mismatch(fmt::format("{}, within {} bytes", place, *low_limit_), check.sql, outcome,
                     spilled);
    }
    return spilled == outcome;
  }

  Lines run(const Check& check, std::optional<uint64_t> memory_limit) {
    session_.settings().memory_limit = memory_limit;
    return outcome_of(session_, check.sql);
  }

  pe::Session session_;
  std::optional<uint64_t> usual_limit_;
  std::optional<uint64_t> low_limit_;
  std::string name_;
};

// Each profile gets an AMP count of its own, and the one with fewer AMPs a low memory limit too.
size_t count_failures(uint32_t seed, const TestSystem& system) {
  Dice dice(seed);
  std::vector<Check> checks = generate_checks(dice);
  const uint32_t fewest_amps = system.amp_count.value_or(system.dispatcher.rank_count());
  size_t failures = 0;
  for (const bool has_few_amps : {true, false}) {
    cli::SettingSources sources = system.settings;
    sources.profile = has_few_amps == (seed % 2 == 0) ? "classic" : "modern";
    const uint32_t amps =
        fewest_amps + (has_few_amps ? dice.below(3) : 3 + dice.below(dice.one_in(8) ? 60 : 6));
    const uint64_t low_limit = dice.one_in(4) ? 256 << 10 : 1;
    failures += CheckedSystem(system, amps, choose_settings(sources, dice),
                              has_few_amps ? std::optional(low_limit) : std::nullopt,
                              fmt::format("seed {}, {} on {} AMPs", seed, sources.profile, amps))
                    .count_failures(checks);
  }
  return failures;
}

}  // namespace

bool run_generated_queries(uint32_t first_seed, uint32_t seed_count, const TestSystem& system) {
  size_t failures = 0;
  for (uint32_t seed = first_seed; seed < first_seed + seed_count; ++seed) {
    failures += count_failures(seed, system);
  }
  std::cout << fmt::format("{} differences in {} generated queries\n", failures,
                           seed_count * kQueriesPerSeed);
  return failures == 0;
}

}  // namespace ampsim::tests
