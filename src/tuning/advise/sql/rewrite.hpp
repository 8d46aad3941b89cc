#pragma once

#include <functional>
#include <map>

#include "tuning/advise/sql/outline.hpp"

namespace ampsim::tuning::advise {

// Changes to a statement's text. What no edit touches stays as the user wrote it. A view that is
// edited becomes a derived table, so the view itself and its other users are left alone.
class Rewrite {
 public:
  explicit Rewrite(const Outline& outline);

  // Takes the place of any earlier edits inside the span: use text() to keep them.
  void replace(const Block& block, syntax::Span span, std::string text);
  // To the ON clause of `join`, or without one to WHERE.
  void add_condition(const Block& block, const syntax::TableReference* join, std::string condition);
  // Drops the field's rows that fail the test, as far outside any views as has that effect.
  void add_filter(const Field& field, const std::function<std::string(const std::string&)>& test);
  // They are of one block. An ON clause that loses all its conditions becomes 1 = 1.
  void remove_conditions(std::span<const Condition* const> conditions);
  // Takes out a source that is joined by these conditions of an inner join.
  void remove_source(const Source& source, std::span<const Condition* const> conditions);
  void remove_where(const Block& block);

  // With the replacements so far.
  std::string text(const Block& block, syntax::Span span) const;
  // As an operand of AND.
  std::string text(const Condition& condition) const;
  std::string statement() const;

 private:
  using Clause = std::pair<const Block*, const syntax::TableReference*>;

  std::string text(const Document& document, syntax::Span span) const;
  void write_additions();

  const Outline* outline_;
  std::map<const Document*, std::vector<Edit>> edits_;
  std::map<Clause, std::vector<std::string>> additions_;
};

// Would AND bind more tightly than the expression's own operator?
bool needs_parentheses(const syntax::Expression& expression);

// The name, or if that is taken, the name with the least number that makes it free.
std::string unused_name(const std::string& name,
                        const std::function<bool(const std::string&)>& is_taken);

// For FROM, with its alias.
std::string table_sql(const Source& source);
// The WITH clause that the block's tables may need, ready to go before a SELECT.
std::string with_clause(const Block& block);

}  // namespace ampsim::tuning::advise
