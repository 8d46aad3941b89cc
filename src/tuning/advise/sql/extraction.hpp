#pragma once

#include "tuning/advise/sql/rewrite.hpp"

namespace ampsim::tuning::advise {

// Moves some of a SELECT's sources into a table of their own, derived or volatile. It finds the
// columns that the rest of the SELECT still needs, and points the rest at the new table.
class Extraction {
 public:
  // `moved` is the text that goes with the sources. The new table is called `name`, or that with
  // a number if the block has such a source already.
  Extraction(const Block& block, std::vector<const Source*> sources,
             std::vector<syntax::Span> moved, const std::string& name);

  // As SQL.
  const std::string& name() const { return name_; }
  // For the new table's query. The columns of sources inside `absent` are NULL.
  std::string select_list(syntax::Span absent = {}) const;
  // An edit of the block that already reads from the new table, and only lacks it in FROM.
  Rewrite redirected() const;

 private:
  struct Column {
    const Field* field;
    std::string name;
  };

  void need(const Field& field);
  const Column* find(const Field* field) const;
  std::string reference_to(const Field& field) const;
  std::string item_for(const Field& field) const;
  bool loses_heading(const syntax::SelectItem& item) const;
  std::vector<const Field*> fields_of_star(const syntax::SelectItem& item) const;

  const Block& block_;
  std::vector<const Source*> sources_;
  std::string name_;
  std::vector<Use> uses_;  // Of the sources, outside the moved text.
  std::vector<Column> columns_;
};

std::vector<const Source*> sources_in(const Block& block, syntax::Span span);

// The statement with the SELECT's FROM and WHERE run once for each condition, under UNION ALL.
// Every row must meet exactly one of them.
std::string split_by(const Block& block, std::span<const std::string> conditions,
                     const Condition* replaced = nullptr);

}  // namespace ampsim::tuning::advise
