#include "tuning/advise/rules/rule.hpp"

#include <algorithm>

#include "core/cancellation.hpp"
#include "core/log.hpp"
#include "core/text.hpp"

namespace ampsim::tuning::advise {
namespace {

// Of two findings with one cure only the first is kept, so the more telling cause comes first.
constexpr Rule kRules[]{
    {"stale-statistics", stale_statistics},
    {"repeated-load", repeated_load},
    {"update-then-insert", update_then_insert},
    {"set-table", set_table},
    {"skewed-table", skewed_table},
    {"hidden-product-join", hidden_product_join},
    {"cast-in-join", cast_in_join},
    {"null-join-keys", null_join_keys},
    {"skewed-redistribution", skewed_redistribution},
    {"hidden-partition-column", hidden_partition_column},
    {"derived-range", derived_range},
    {"partitions-behind-join", partitions_behind_join},
    {"implied-range", implied_range},
    {"partition-column-not-joined", partition_column_not_joined},
    {"mismatched-partitions", mismatched_partitions},
    {"filter-on-one-side", filter_on_one_side},
    {"pattern-on-one-side", pattern_on_one_side},
    {"text-join-keys", text_join_keys},
    {"join-back", join_back},
    {"late-filter", late_filter},
    {"product-join", product_join},
    {"missing-statistics", missing_statistics, true},
    {"large-duplication", large_duplication, true},
};

}  // namespace

std::span<const Rule> rules() {
  return kRules;
}

Diagnoses diagnoses_of(const Rule& rule, const Subject& subject) {
  try {
    return rule.diagnose(subject);
  } catch (const Error& error) {
    check_cancelled();
    log(LogLevel::Warning, "The rule {} passed over a statement: {}", rule.kind, error.what());
    return {};
  }
}

std::unique_ptr<Outline> Subject::outline_of(const Execution& other) const {
  pe::Session& session = scratch.session();
  return std::make_unique<Outline>(other.sql, session.catalog(), session.logon());
}

std::string Subject::unused_table_name(const std::string& name) const {
  const std::vector<pe::CatalogObject> objects = scratch.session().catalog().objects();
  return unused_name(name, [&](const std::string& candidate) {
    return std::ranges::any_of(
        objects, [&](const auto& object) { return same_name(pe::name_of(object), candidate); });
  });
}

}  // namespace ampsim::tuning::advise
