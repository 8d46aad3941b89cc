// What a column name means: a table's column, then an alias, then the same in each enclosing query.
#include "core/error.hpp"
#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "expr/analysis.hpp"
#include "expr/partitioning.hpp"
#include "pe/binder/expressions/expressions.hpp"

namespace ampsim::pe::binder {
namespace {

using Kind = syntax::Expression::Kind;

constexpr ErrorCode kImproperJoinReference{3782};

// PARTITION, or PARTITION#Ln for one level of it.
std::optional<Field> partition_field(const Source& source, const std::string& name) {
  const std::string upper = to_upper(name);
  if (source.table == nullptr || !upper.starts_with("PARTITION")) return std::nullopt;
  const std::vector<pe::PartitionLevel>& levels = source.table->partitioning;
  Expression number = source.partition.value_or(expr::make_integer(0));
  int64_t combined = 1;
  bool found = upper == "PARTITION";
  for (size_t level = 62; level > 0; --level) {
    const bool exists = level <= levels.size();
    if (upper == fmt::format("PARTITION#L{}", level)) {
      found = true;
      number = exists ? expr::make_level_number(number, combined, levels[level - 1].partitions)
                      : expr::make_integer(0);
    }
    if (exists) combined *= levels[level - 1].partitions;
  }
  if (!found) return std::nullopt;
  return Field{cast_to(std::move(number), combined > 65535 ? kBigInt : kInteger), upper, true};
}

std::optional<Field> find_field(const Source& source, const std::string& name) {
  std::optional<Field> found;
  for (const Field& field : source.fields) {
    if (!same_name(field.name, name)) continue;
    if (found && found->value != field.value) {
      fail(ErrorCode::AmbiguousColumn, "Column '{}' is ambiguous: '{}' has two of that name.", name,
           source.name.name);
    }
    found = field;
  }
  return found ? found : partition_field(source, name);
}

void add_names(const Source& source, std::vector<std::string>& names) {
  for (const Field& field : source.fields) names.push_back(field.name);
}

}  // namespace

bool Source::is_called(const syntax::ObjectName& qualifier) const {
  return same_name(name.name, qualifier.name) &&
         (qualifier.database.empty() || same_name(name.database, qualifier.database));
}

Source* Block::find_source(const syntax::ObjectName& qualifier) {
  Source* found = nullptr;
  for (Source& source : sources) {
    if (!source.is_called(qualifier)) continue;
    if (found != nullptr) {
      fail(ErrorCode::AmbiguousColumn, "Table '{}' is ambiguous. Give its database or an alias.",
           qualifier.name);
    }
    found = &source;
  }
  if (found != nullptr && found < sources.data() + join_start_.value_or(0)) {
    fail(kImproperJoinReference, "An ON clause names '{}', which is not part of its join.",
         qualifier.name);
  }
  return found;
}

Source& Block::resolve_qualifier(const syntax::ObjectName& qualifier) {
  std::vector<std::string> names;
  for (Block* block = this; block != nullptr; block = block->environment.outer) {
    if (Source* source = block->find_source(qualifier)) return *source;
    for (const Source& source : block->sources) names.push_back(source.name.name);
  }
  const std::string suggestion = suggest_nearest(qualifier.name, names);
  if (join_start_ || is_lone_expression) {
    fail(join_start_ ? kImproperJoinReference : ErrorCode::NoSuchObject,
         "'{}' is not a table that {} can use.{}", qualifier.name,
         join_start_ ? "this ON clause" : "this expression", suggestion);
  }
  try {
    return add_implicit_table(qualifier);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::NoSuchObject || suggestion.empty()) throw;
    fail(error.code(), "Object '{}' does not exist.{}", qualifier.name, suggestion);
  }
}

std::optional<Field> Block::find_in_sources(const std::string& name) const {
  std::optional<Field> found;
  const Source* owner = nullptr;
  for (size_t index = join_start_.value_or(0); index < sources.size(); ++index) {
    const Source& source = sources[index];
    std::optional<Field> field = source.needs_qualifier ? std::nullopt : find_field(source, name);
    if (!field) continue;
    if (found) {
      fail(ErrorCode::AmbiguousColumn, "Column '{}' is ambiguous: both '{}' and '{}' have it.",
           name, owner->name.name, source.name.name);
    }
    found = std::move(field);
    owner = &source;
  }
  return found;
}

std::optional<Field> Block::find_unqualified(const std::string& name) {
  std::optional<Field> found = find_in_sources(name);
  if (found) return found;
  for (Alias& alias : aliases_) {
    if (alias.in_progress || !same_name(alias.name, name)) continue;
    Field field = bind_alias(alias);
    if (found && found->value != field.value) {
      fail(ErrorCode::AmbiguousColumn, "Column '{}' is ambiguous: two items have that alias.",
           name);
    }
    environment.statement.grow(checked_size(field.value));
    found = Field{std::move(field.value), alias.name, true, std::move(field.format)};
  }
  return found;
}

Field Block::resolve_column(const syntax::Expression& column) {
  const std::string& name = column.text;
  if (!column.qualifier.name.empty()) {
    const Source& source = resolve_qualifier(column.qualifier);
    if (std::optional<Field> field = find_field(source, name)) return *field;
    std::vector<std::string> names;
    add_names(source, names);
    fail(ErrorCode::NoSuchColumn, "Column '{}.{}' does not exist.{}", source.name.name, name,
         suggest_nearest(name, names));
  }
  for (Block* block = this; block != nullptr; block = block->environment.outer) {
    if (std::optional<Field> field = block->find_unqualified(name)) return *field;
  }
  if (std::optional<Expression> value = session_value(name, context())) {
    return {std::move(*value), name};
  }
  if (same_name(name, "SAMPLEID") && select_ != nullptr && !select_->samples.empty()) {
    if (!sample_id) sample_id = ids().make(kInteger, "SAMPLEID").reference();
    return {*sample_id, name, true};
  }
  // "SELECT t.a WHERE b = 1" has its table from the select list.
  for (const Source& source : sources) {
    std::optional<Field> field = source.needs_qualifier ? find_field(source, name) : std::nullopt;
    if (field) return *field;
  }
  fail_unknown_column(name);
}

void Block::fail_unknown_column(const std::string& name) const {
  std::vector<std::string> names;
  std::string tables;
  for (const Block* block = this; block != nullptr; block = block->environment.outer) {
    for (const Source& source : block->sources) add_names(source, names);
    for (const Alias& alias : block->aliases_) {
      if (!alias.in_progress && !alias.name.empty()) names.push_back(alias.name);
    }
  }
  for (size_t index = join_start_.value_or(0); index < sources.size(); ++index) {
    tables += (tables.empty() ? " in " : " or ") + sources[index].name.name;
  }
  fail(ErrorCode::ColumnNotInTable, "Column {} not found{}.{}", name, tables,
       suggest_nearest(name, names));
}

void Block::collect_aliases(const syntax::Expression& value) {
  if (value.kind == Kind::Conversion && value.description->named) {
    aliases_.push_back({*value.description->named, &value});
  }
  for (const syntax::Expression& argument : value.arguments) collect_aliases(argument);
}

Field Block::bind_alias(Alias& alias) {
  if (alias.bound) return *alias.bound;
  alias.in_progress = true;
  Field field = bind_field(*alias.value, *this);
  alias.in_progress = false;
  // An ON clause sees only some of the tables, so the alias may mean something else later.
  if (!join_start_) alias.bound = field;
  return field;
}

Block& Block::owner_of(const Expressions& values) {
  ColumnSet used;
  for (const Expression& value : values) {
    for (const uint32_t column : expr::columns_of(value)) used.insert(column);
  }
  for (Block* block = environment.outer; block != nullptr && !used.empty();
       block = block->environment.outer) {
    ColumnSet others = used;
    for (const Source& source : block->sources) {
      for (const Field& field : source.fields) others.erase(field.value.column);
    }
    if (others.empty()) return *block;
  }
  return *this;
}

}  // namespace ampsim::pe::binder
