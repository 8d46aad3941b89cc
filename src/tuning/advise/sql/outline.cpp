#include "tuning/advise/sql/outline.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/statements/object_names.hpp"

namespace ampsim::tuning::advise {
namespace {

bool has_window(const syntax::Expression& expression) {
  return expression.window || std::ranges::any_of(expression.arguments, has_window);
}

}  // namespace

const Field* Field::stored() const {
  if (column != nullptr) return this;
  return inner == nullptr ? nullptr : inner->stored();
}

uint32_t Field::position() const {
  return static_cast<uint32_t>(stored()->column - stored()->source->table->columns.data());
}

std::string Field::sql() const {
  const std::string bare = pe::parser::quoted_name(name);
  return source->name.name.empty() ? bare : source->qualifier() + "." + bare;
}

std::string Field::title() const {
  const Field* named = stored() == nullptr ? this : stored();
  return named->source->title() + "." + named->name;
}

const Field* Source::find(std::string_view column) const {
  for (const Field& field : fields) {
    if (same_name(field.name, column)) return &field;
  }
  return nullptr;
}

std::string Source::qualifier() const {
  return name_sql(name);
}

std::string Source::title() const {
  if (table) return table->name;
  return view ? view->name : name.name;
}

bool Condition::restricts(const Source& source) const {
  if (join == nullptr || join->join == syntax::JoinKind::Inner) return true;
  if (join->join == syntax::JoinKind::Full || source.reference == nullptr) return false;
  const size_t optional_side = join->join == syntax::JoinKind::Left ? 1 : 0;
  return contains(join->sides[optional_side].span, source.reference->span);
}

const Field* Block::field_of(const syntax::Expression& expression) const {
  if (expression.kind != syntax::Expression::Kind::Column) return nullptr;
  const std::vector<Use> uses = outline->uses_in(*document, expression.span);
  return uses.empty() ? nullptr : uses[0].field;
}

bool Block::ranks_rows() const {
  if (select == nullptr) return false;
  return select->qualify || select->top || !select->samples.empty() ||
         std::ranges::any_of(select->items,
                             [](const syntax::SelectItem& item) { return has_window(item.value); });
}

std::optional<syntax::ObjectName> Outline::target_name() const {
  if (const auto* create = std::get_if<syntax::CreateTable>(&statement())) return create->name;
  if (const auto* insert = change<syntax::InsertSelect>()) return insert->table;
  if (const auto* merge = change<syntax::Merge>()) return merge->target.name;
  const syntax::RowChoice* rows = nullptr;
  if (const auto* update = change<syntax::Update>()) rows = &update->rows;
  if (const auto* deletion = change<syntax::Delete>()) rows = &deletion->rows;
  if (rows == nullptr) return std::nullopt;
  for (const Source& source : blocks_[0].sources) {
    if (source.reference != nullptr && same_name(source.reference->alias, rows->target.name)) {
      return source.reference->name;
    }
  }
  return rows->target;
}

pe::TablePointer Outline::target() const {
  const std::optional<syntax::ObjectName> name = target_name();
  return name ? pe::object_as<pe::Table>(find(*name, documents_[0].default_database)) : nullptr;
}

const Block* Outline::block_of(const syntax::Query& query) const {
  for (const Block& block : blocks_) {
    if (query.select && block.select == query.select.get()) return &block;
  }
  return nullptr;
}

std::vector<const Source*> Outline::stored_sources() const {
  std::vector<const Source*> sources;
  for (const Block& block : blocks_) {
    for (const Source& source : block.sources) {
      if (source.table) sources.push_back(&source);
    }
  }
  return sources;
}

std::vector<Use> Outline::uses_in(const Document& document, syntax::Span span) const {
  std::vector<Use> uses;
  for (auto next = uses_.lower_bound({&document, span.begin}); next != uses_.end(); ++next) {
    if (next->first.first != &document || !contains(span, next->second.span)) break;
    uses.push_back(next->second);
  }
  return uses;
}

pe::CatalogObject Outline::find(const syntax::ObjectName& name, const std::string& database) const {
  return pe::find_named(catalog_, name, user_, database);
}

std::vector<const syntax::Expression*> operands_of(const syntax::Expression& expression,
                                                   std::string_view connective) {
  const auto is_written = [](const syntax::Expression& operand) { return operand.span.end > 0; };
  if (!expression.is_call(connective) || !std::ranges::all_of(expression.arguments, is_written)) {
    return {&expression};
  }
  std::vector<const syntax::Expression*> operands;
  for (const syntax::Expression& argument : expression.arguments) {
    const std::vector<const syntax::Expression*> nested = operands_of(argument, connective);
    operands.insert(operands.end(), nested.begin(), nested.end());
  }
  return operands;
}

bool has_subquery(const syntax::Expression& expression) {
  return expression.query || std::ranges::any_of(expression.arguments, has_subquery);
}

std::string name_sql(const syntax::ObjectName& name) {
  return name.database.empty() ? pe::parser::quoted_name(name.name)
                               : pe::parser::quoted_name(name.database, name.name);
}

std::string name_sql(const pe::Table& table) {
  return name_sql(
      syntax::ObjectName{table.kind == pe::TableKind::Volatile ? "" : table.database, table.name});
}

}  // namespace ampsim::tuning::advise
