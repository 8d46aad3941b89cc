#pragma once

#include <memory>

#include "tuning/advise/evidence/plan_facts.hpp"
#include "tuning/advise/sql/conditions.hpp"
#include "tuning/advise/sql/rewrite.hpp"
#include "tuning/advise/trial/proof.hpp"

namespace ampsim::tuning::advise {

// The statement that a rule looks at. The scratch copy is as the statement found it, and a rule
// must leave it so.
struct Subject {
  Scratch& scratch;
  const Execution& run;
  const Outline& outline;
  // The statements around it in its script, without their rows.
  std::span<const Execution> earlier;
  std::span<const Execution> later;

  uint32_t amp_count() const { return scratch.amp_count(); }
  // Of one of those, with the present catalog. Its text must not be empty.
  std::unique_ptr<Outline> outline_of(const Execution& other) const;
  // The name, with a number if some object has it.
  std::string unused_table_name(const std::string& name) const;
};

// A trouble that a rule suspects. It becomes a finding if one of its proposals is proved.
struct Diagnosis {
  std::string text;
  uint32_t step = 0;
  std::vector<Proposal> proposals;
  bool is_evident = false;  // The figures alone make it a finding.
  // How many of the statements around the subject the proposals replace as well. Running the
  // earlier ones a second time must change nothing.
  size_t earlier = 0;
  size_t later = 0;
};

using Diagnoses = std::vector<Diagnosis>;

struct Rule {
  std::string_view kind;
  Diagnoses (*diagnose)(const Subject&);
  // It names a symptom that many causes share, and is asked only if no cause has been proved.
  bool is_general = false;
};

std::span<const Rule> rules();
// A rule that trips over a statement gives a warning, and the others still run.
Diagnoses diagnoses_of(const Rule& rule, const Subject& subject);

// The kinds of finding that no rule gives.
inline constexpr std::string_view kOutOfSpool = "out-of-spool";
inline constexpr std::string_view kPrimaryIndex = "primary-index";

// Each is in the file of its name.
Diagnoses stale_statistics(const Subject& subject);
Diagnoses repeated_load(const Subject& subject);
Diagnoses update_then_insert(const Subject& subject);
Diagnoses set_table(const Subject& subject);
Diagnoses skewed_table(const Subject& subject);
Diagnoses hidden_product_join(const Subject& subject);
Diagnoses cast_in_join(const Subject& subject);
Diagnoses null_join_keys(const Subject& subject);
Diagnoses skewed_redistribution(const Subject& subject);
Diagnoses hidden_partition_column(const Subject& subject);
Diagnoses derived_range(const Subject& subject);
Diagnoses partitions_behind_join(const Subject& subject);
Diagnoses implied_range(const Subject& subject);
Diagnoses partition_column_not_joined(const Subject& subject);
Diagnoses mismatched_partitions(const Subject& subject);
Diagnoses filter_on_one_side(const Subject& subject);
Diagnoses pattern_on_one_side(const Subject& subject);
Diagnoses text_join_keys(const Subject& subject);
Diagnoses join_back(const Subject& subject);
Diagnoses late_filter(const Subject& subject);
Diagnoses product_join(const Subject& subject);
Diagnoses large_duplication(const Subject& subject);
Diagnoses missing_statistics(const Subject& subject);

}  // namespace ampsim::tuning::advise
