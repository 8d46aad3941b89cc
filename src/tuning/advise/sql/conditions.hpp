#pragma once

#include <functional>
#include <span>

#include "tuning/advise/sql/outline.hpp"

// What a block's conditions say about its sources.
namespace ampsim::tuning::advise {

// An expression's text with holes for its columns, so that it can be said of other columns.
class Formula {
 public:
  // As an operand of AND.
  Formula(const Block& block, const syntax::Expression& expression);

  const std::vector<const Field*>& fields() const { return fields_; }
  // Null unless all its columns are this one, or of this one.
  const Field* only_field() const;
  const Source* only_source() const;

  std::string sql() const;
  std::string sql(const std::function<std::string(const Field&)>& spell) const;
  // With this in place of every column.
  std::string of(const std::string& value) const;

  // The same, said of the columns inside the view or derived table that is its only source.
  std::optional<Formula> inside() const;
  // The same, said of one branch of the UNION that is its only source.
  Formula in_branch(const Source& branch) const;

 private:
  Formula() = default;
  void add_text(const Block& block, syntax::Span span);
  void add_field(const Field* field);
  void add_enclosed(const Formula& part);

  std::vector<std::string> texts_{""};  // Around the fields.
  std::vector<const Field*> fields_;
};

// A condition on the rows of one source alone.
struct Filter {
  Formula formula;
  const Condition* condition = nullptr;
  // It only compares bare columns with constants, so the optimizer can reason about it.
  bool is_plain = false;
};

// Those of its own block, and those that reach it from the queries around that.
std::vector<Filter> filters_of(const Source& source);
// Those on this column alone.
std::vector<Filter> filters_of(const Field& field);
std::vector<std::string> sql_of(std::span<const Filter> filters);

struct KeyPair {
  const Field* near = nullptr;
  const Field* far = nullptr;
  const Condition* condition = nullptr;
};

// The equalities of bare columns between two sources of one block.
struct Link {
  const Source* near = nullptr;
  const Source* far = nullptr;
  std::vector<KeyPair> keys;

  // Can rows of the far source that have no partner be dropped?
  bool restricts_far() const { return keys[0].condition->restricts(*far); }
  std::vector<std::string> equalities() const;
  // The stored table that all the near keys come from, or null.
  const Source* near_table() const;
  // Positions in that table.
  std::vector<uint32_t> near_columns() const;
  // Do the near keys include that table's whole primary index?
  bool covers_near_index() const;
  // True for one of a link and its reverse.
  bool is_as_written() const;
  Link reversed() const;
};

// Each link twice, once from either end.
std::vector<Link> links_of(const Outline& outline);

// An expression where it stands.
struct Operand {
  const Block* block = nullptr;
  const syntax::Expression* expression = nullptr;

  // Null if it is computed.
  const Field* field() const { return block->field_of(*expression); }
  Formula formula() const { return {*block, *expression}; }
  // If it is a column that a view or derived table computes, the expression there.
  Operand definition() const;
};

// The two sides of an equality between sources, or of an IN with a subquery. Otherwise none.
std::vector<Operand> join_operands(const Condition& condition);

// Null for a key that is computed.
std::vector<const Field*> group_keys(const Block& block);

bool includes(std::span<const uint32_t> columns, std::span<const uint32_t> part);
std::string all_of(std::span<const std::string> conditions);

}  // namespace ampsim::tuning::advise
