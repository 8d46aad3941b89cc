#pragma once

#include "tuning/advise/sql/conditions.hpp"
#include "tuning/advise/trial/proof.hpp"

// Statements that change a table's statistics or design.
namespace ampsim::tuning::advise {

// Statistics that a statement could use and its tables lack.
class WantedStatistics {
 public:
  // These pass over what has statistics already, or does not come from one stored table.
  void add_columns(std::span<const Field* const> fields);
  void add_expression(const Formula& formula);

  bool empty() const { return wanted_.empty(); }
  std::vector<std::string> statements() const;
  // To collect them, and then run the statement as it is.
  Proposal proposal(const std::string& statement) const;
  // "payment (merchant_id) and merchant (country)"
  std::string titles() const;

 private:
  struct Wanted {
    pe::TablePointer table;
    std::string subject;
    std::string name;  // An expression needs one.
  };

  void add(Wanted wanted);

  std::vector<Wanted> wanted_;
};

// "store, article"
std::string column_names_sql(const pe::Table& table, std::span<const uint32_t> columns);

// The old index, if it was unique, lives on as a secondary one.
std::vector<std::string> change_primary_index(const pe::Table& table,
                                              std::span<const uint32_t> columns);
// The SET table stays, under the name `old_name`.
std::vector<std::string> copy_as_multiset(const pe::Table& table, const std::string& old_name,
                                          const std::string& spare_name);

// These take the outline of a CREATE TABLE.
std::string with_primary_index(const Outline& creation, const std::string& columns);
std::string as_multiset(const Outline& creation);

// "a", "a and b", "a, b and c"
std::string listed(std::span<const std::string> items);

}  // namespace ampsim::tuning::advise
