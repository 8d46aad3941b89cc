#include "pe/binder/common_tables.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "pe/binder/set_operations.hpp"

namespace ampsim::pe::binder {
namespace {

constexpr ErrorCode kBadRecursion{6926};

[[noreturn]] void fail_recursion(const std::string& name) {
  fail(kBadRecursion,
       "The recursive query '{}' must be a seed that does not read it, then UNION ALL, then "
       "SELECTs that read it directly and once each.",
       name);
}

size_t count_previous_rounds(const Node& node) {
  if (!reads_previous_round(node)) return 0;
  size_t count = node.inputs.empty() ? 1 : 0;
  for (const Node& input : node.inputs) count += count_previous_rounds(input);
  return count;
}

bool is_union_all(const syntax::Query& query) {
  for (const syntax::SetOperation& operation : query.operations) {
    if (operation.kind != syntax::SetOperator::Union || !operation.all) return false;
  }
  return !query.operations.empty() && query.with.empty();
}

}  // namespace

CommonTables::CommonTables(const std::vector<syntax::CommonTable>& definitions,
                           const Environment& enclosing)
    : enclosing_(enclosing.common_tables),
      environment_{enclosing.statement, enclosing.default_database, this} {
  for (const syntax::CommonTable& definition : definitions) {
    for (const Entry& other : entries_) {
      if (!same_name(other.definition->name, definition.name)) continue;
      fail(ErrorCode::DuplicateAlias, "WITH defines '{}' twice.", definition.name);
    }
    entries_.push_back({&definition});
  }
}

std::optional<Relation> CommonTables::read(const std::string& name) {
  for (Entry& entry : entries_) {
    if (!same_name(entry.definition->name, name)) continue;
    if (entry.in_progress && entry.definition->recursive) return previous_round(entry);
    // Without RECURSIVE, a query's own name means a table.
    if (entry.in_progress) break;
    if (!entry.rows) bind(entry);
    Relation relation{.fields = entry.fields};
    relation.set_query(entry.rows->read());
    return relation;
  }
  return enclosing_ == nullptr ? std::nullopt : enclosing_->read(name);
}

void CommonTables::bind(Entry& entry) {
  const syntax::CommonTable& definition = *entry.definition;
  entry.in_progress = true;
  Relation relation = definition.recursive && is_union_all(*definition.query)
                          ? bind_recursive(entry)
                          : bind_relation(*definition.query, environment_);
  entry.in_progress = false;
  if (reads_previous_round(relation.root)) fail_recursion(definition.name);
  relation.rename(definition.column_names, definition.name);
  entry.fields = relation.fields;
  ColumnMaker& ids = environment_.statement.ids;
  entry.rows.emplace(with_computed_columns(relation.take_query(), ids), ids);
}

Relation CommonTables::bind_recursive(Entry& entry) {
  const syntax::CommonTable& definition = *entry.definition;
  const std::vector<syntax::Query>& operands = definition.query->operands;
  Relation result = bind_relation(operands[0], environment_);
  result.rename(definition.column_names, definition.name);
  entry.fields = result.fields;

  std::vector<Query> seeds;
  std::vector<Query> steps;
  seeds.push_back(result.take_query());
  const Expressions pattern = seeds[0].columns;
  for (size_t index = 1; index < operands.size(); ++index) {
    Query branch = conform(bind_relation(operands[index], environment_).take_query(), pattern,
                           environment_.statement.context);
    const size_t reads = count_previous_rounds(branch.root);
    if (reads > 1) fail_recursion(definition.name);
    (reads == 0 ? seeds : steps).push_back(std::move(branch));
  }

  ColumnMaker& ids = environment_.statement.ids;
  const bool recurses = !steps.empty();
  std::vector<Query> parts;
  parts.push_back(union_all(std::move(seeds), ids));
  if (recurses) parts.push_back(union_all(std::move(steps), ids));
  result.set_query(union_all(std::move(parts), ids));
  if (recurses) std::get<logical::UnionAll>(result.root.operation).recursive = true;
  return result;
}

Relation CommonTables::previous_round(const Entry& entry) const {
  const std::string& name = entry.definition->name;
  if (entry.fields.empty()) fail_recursion(name);
  Relation relation{.fields = entry.fields};
  logical::PreviousRound round;
  for (Field& field : relation.fields) {
    round.columns.push_back(
        environment_.statement.ids.make(field.value.type, name + "." + field.name));
    field.value = round.columns.back().reference();
  }
  relation.root = {std::move(round)};
  return relation;
}

}  // namespace ampsim::pe::binder
