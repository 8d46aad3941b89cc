#pragma once

#include "pe/binder/environment.hpp"
#include "pe/binder/select/grouping.hpp"
#include "pe/binder/select/windows.hpp"

namespace ampsim::pe::binder {

// A table, view or derived table as a SELECT's names see it.
struct Source {
  syntax::ObjectName name;  // An alias has no database.
  std::vector<Field> fields;
  std::optional<Target> target;
  // Of a stored table.
  const TableDefinition* table = nullptr;
  std::optional<Expression> partition;
  // Joined in because an expression named it, or hidden: a bare name tries it last.
  bool needs_qualifier = false;

  bool is_called(const syntax::ObjectName& qualifier) const;
};

// One SELECT while it is bound: what its names mean, and what its expressions have asked for.
// Every expression is bound first, and the plan is then built clause by clause.
class Block {
 public:
  explicit Block(const Environment& enclosing, const syntax::Select* select = nullptr);

  // The first of these gives the rows, and each later one is cross-joined to them.
  void add_tables(std::span<const syntax::TableReference> references);
  Source& add_implicit_table(const syntax::ObjectName& name);
  Source* find_source(const syntax::ObjectName& qualifier);
  // Once everything is bound. Without tables there is one row.
  Node take_rows();

  Field resolve_column(const syntax::Expression& column);
  // The select list with its stars expanded. Each item is bound once.
  const std::vector<Field>& select_list();
  Expressions group_keys();
  // The block whose rows an aggregate of these values is over: an outer one if they are all its.
  Block& owner_of(const Expressions& values);
  // Both fail if the value holds a window, and the first if it holds an aggregate.
  void forbid_aggregates(const Expression& value, std::string_view place);
  void forbid_windows(const Expression& value, std::string_view place);

  const Context& context() const { return environment.statement.context; }
  ColumnMaker& ids() const { return environment.statement.ids; }

  Environment environment;
  std::vector<Source> sources;
  PendingSubqueries subqueries;
  Grouping grouping;
  Windows windows;
  std::optional<Expression> sample_id;  // The stand-in for SAMPLEID, once it is used.
  bool group_by_is_partition = false;   // As it is for CSUM and its kin.
  bool is_lone_expression = false;      // A CHECK, say, which can name no other table.

 private:
  struct Alias {
    std::string name;
    const syntax::Expression* value;
    std::optional<Field> bound;
    bool in_progress = false;
  };

  Node bind_table(const syntax::TableReference& reference);
  Node bind_join(const syntax::TableReference& join);
  Node add_source(Relation relation, Source source);
  void join_subqueries_to_sides(Expression& condition, Node& left, Node& right);

  void collect_aliases(const syntax::Expression& value);
  Field bind_alias(Alias& alias);
  Field bind_item(size_t index);
  Field item_at(const syntax::Expression& ordinal);
  std::vector<Field> expand_star(const syntax::ObjectName& qualifier);
  std::optional<Field> find_in_sources(const std::string& name) const;
  std::optional<Field> find_unqualified(const std::string& name);
  Source& resolve_qualifier(const syntax::ObjectName& qualifier);
  [[noreturn]] void fail_unknown_column(const std::string& name) const;

  const syntax::Select* select_;
  std::optional<Node> rows_;
  std::vector<Alias> aliases_;  // The select items, then what NAMED names inside them.
  std::vector<Field> select_list_;
  // While an ON clause is bound: the first source that it can see.
  std::optional<size_t> join_start_;
};

}  // namespace ampsim::pe::binder
