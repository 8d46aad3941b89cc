#include "tuning/advise/evidence/index_ranking.hpp"

#include <algorithm>

#include "core/readable.hpp"
#include "tuning/advise/evidence/plan_facts.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

using Columns = std::vector<uint32_t>;

constexpr uint32_t kColumnsTried = 12;
// Candidates within these are equally good, so the workload or the columns' order decides.
constexpr double kHarmlessSkew = 10;
constexpr double kHarmlessRowsPerHash = 4;
// In rows read: moving a row writes and reads it again, and a comparison is far cheaper.
constexpr double kCostOfMoving = 2;
constexpr double kCostOfComparing = 0.02;

// Columns by which a statement joins, groups or looks up the table's rows.
struct Demand {
  Columns columns;
  double rows = 0;  // What is moved or scanned unless the index is among them.
};

void add_demands(const Execution& execution, const Outline& outline, const pe::Table& table,
                 std::vector<Demand>& demands) {
  const auto rows = static_cast<double>(table.row_count());
  const std::vector<Link> links = links_of(outline);
  for (const Source* source : outline.stored_sources()) {
    if (source->table.get() != &table) continue;
    Demand lookup{.rows = rows / kCostOfMoving};
    for (const Filter& filter : filters_of(*source)) {
      if (filter.is_plain && filter.condition->expression->is_call("=")) {
        lookup.columns.push_back(filter.formula.fields()[0]->position());
      }
    }
    demands.push_back(std::move(lookup));
    for (const Link& link : links) {
      if (link.near_table() == source && link.covers_near_index()) {
        demands.push_back({link.near_columns(), rows});
      }
    }
    for (const Move& move : moves_of(execution)) {
      if (move.step != scan_of(execution, *source).step) continue;
      Demand moved{.rows = move.rows};
      for (const Field& field : source->fields) {
        if (move.is_keyed_on(field)) moved.columns.push_back(field.position());
      }
      // A duplicated table would stay in place if it lay like its partner.
      for (const Link& link : links) {
        if (move.duplicates() && link.near_table() == source &&
            link.reversed().covers_near_index()) {
          moved.columns = link.near_columns();
        }
      }
      demands.push_back(std::move(moved));
    }
  }
}

std::optional<IndexCandidate> measure(Scratch& scratch, const pe::Table& table, Columns columns) {
  const Answer answer = scratch.ask(fmt::format(
      "SELECT MAX(row_count), MAX(most), SUM(pairs) FROM ("
      "  SELECT HASHAMP(HASHBUCKET(row_hash)) AS amp_number, SUM(n) AS row_count, MAX(n) AS most,"
      "         SUM(n * n) AS pairs"
      "  FROM (SELECT HASHROW({}), CAST(COUNT(*) AS FLOAT) FROM {} GROUP BY 1) AS h (row_hash, n)"
      "  GROUP BY 1) AS amps",
      column_names_sql(table, columns), name_sql(table)));
  if (answer.empty() || answer.number(0, 0) == 0) return std::nullopt;
  const auto rows = static_cast<double>(table.row_count());
  return IndexCandidate{.columns = std::move(columns),
                        .skew = 100 - 100 * rows / scratch.amp_count() / answer.number(0, 0),
                        .rows_per_hash = answer.number(0, 2) / rows,
                        .most_rows_per_hash = answer.number(0, 1)};
}

void add_cost(IndexCandidate& candidate, const pe::Table& table, std::span<const Demand> demands,
              size_t statements) {
  for (const Demand& demand : demands) {
    if (includes(demand.columns, candidate.columns)) candidate.rows_saved += demand.rows;
    if (includes(demand.columns, table.primary_index)) candidate.rows_saved -= demand.rows;
  }
  const double waiting = 100 / (100 - std::max(candidate.skew, kHarmlessSkew));
  const double comparing =
      kCostOfComparing * std::max(candidate.rows_per_hash, kHarmlessRowsPerHash);
  candidate.cost = static_cast<double>(table.row_count()) *
                       (waiting * static_cast<double>(statements) + comparing) -
                   kCostOfMoving * candidate.rows_saved;
}

}  // namespace

std::string IndexCandidate::phrase() const {
  return fmt::format("a skew of {:.0f}% and at most {} for each hash value", skew,
                     readable_count(most_rows_per_hash, "row"));
}

std::vector<IndexCandidate> rank_indexes(Scratch& scratch, const pe::Table& table,
                                         std::span<const Execution> workload) {
  std::vector<Demand> demands;
  for (const Execution& execution : workload) {
    const Outline outline(execution.sql, scratch.session().catalog(), scratch.session().logon());
    add_demands(execution, outline, table, demands);
  }
  std::vector<IndexCandidate> candidates;
  const auto consider = [&](const Columns& columns) {
    const auto is_same = [&](const IndexCandidate& other) {
      return includes(columns, other.columns) && includes(other.columns, columns);
    };
    if (columns.empty() || std::ranges::any_of(candidates, is_same)) return;
    if (auto candidate = measure(scratch, table, columns)) candidates.push_back(*candidate);
  };
  consider(table.primary_index);
  for (const Demand& demand : demands) consider(demand.columns);
  for (const Demand& demand : demands) {
    for (const uint32_t column : demand.columns) consider({column});
  }
  const uint32_t tried = std::min<uint32_t>(table.columns.size(), kColumnsTried);
  for (uint32_t column = 0; column < tried; ++column) consider({column});
  const auto is_fine = [](const IndexCandidate& candidate) {
    return candidate.rows_per_hash <= kHarmlessRowsPerHash;
  };
  for (uint32_t column = 0; column < tried && std::ranges::none_of(candidates, is_fine); ++column) {
    Columns wider = table.primary_index.empty() ? Columns{0} : table.primary_index;
    if (std::ranges::count(wider, column) == 0) wider.push_back(column);
    consider(wider);
  }
  for (IndexCandidate& each : candidates) add_cost(each, table, demands, workload.size());
  std::ranges::stable_sort(candidates, {}, &IndexCandidate::cost);
  return candidates;
}

}  // namespace ampsim::tuning::advise
