// The walk over a syntax tree that fills an Outline.
#include <algorithm>

#include "core/text.hpp"
#include "pe/parser/grammar.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/parser/statements/request.hpp"
#include "tuning/advise/sql/outline.hpp"

namespace ampsim::tuning::advise {

class Outline::Builder {
 public:
  explicit Builder(Outline& outline) : outline_(outline) {}

  void add_statement();

 private:
  // Views can be replaced so that they name each other in a ring.
  static constexpr size_t kMostDocuments = 256;

  struct Scope {
    Document* document = nullptr;
    const Block* outer = nullptr;
    std::vector<const syntax::CommonTable*> common_tables;
  };

  Block& add_block(const Scope& scope);
  void add_query(const syntax::Query& query, Scope scope);
  void add_select(const syntax::Query& query, const Scope& scope);
  Block& add_rows(const syntax::RowChoice& rows, const Scope& scope);
  void add_merge(const syntax::Merge& merge, const Scope& scope);

  void add_reference(const syntax::TableReference& reference, Block& block, const Scope& scope,
                     const syntax::TableReference* outer_join = nullptr);
  void describe_named(Source& source, const syntax::ObjectName& name, const Scope& scope);
  void describe_view(Source& source);
  void describe_query(Source& source, const syntax::Query& query,
                      std::span<const std::string> column_names);
  void add_branches(const Source& whole, const syntax::Query& query);

  void add_clause(const syntax::Expression& clause, const syntax::TableReference* join,
                  Block& block, const Scope& scope);
  void add_uses(const syntax::Expression& expression, Block& block, const Scope& scope);
  const Field* resolve(const syntax::Expression& column, Block& block, const Scope& scope);

  Outline& outline_;
};

Outline::Outline(std::string sql, const pe::Catalog& catalog, const pe::Logon& logon)
    : catalog_(catalog), user_(logon.user) {
  documents_.push_back({std::move(sql), logon.default_database});
  pe::parser::Cursor cursor(documents_[0].text);
  statement_ = pe::parser::parse_statement(cursor);
  Builder(*this).add_statement();
}

void Outline::Builder::add_statement() {
  const Scope scope{&outline_.documents_[0]};
  const auto* create = std::get_if<syntax::CreateTable>(&outline_.statement());
  if (const auto* query = std::get_if<syntax::Query>(&outline_.statement())) {
    add_query(*query, scope);
  } else if (create != nullptr && create->source_query) {
    add_query(*create->source_query, scope);
  } else if (const auto* insert = outline_.change<syntax::InsertSelect>()) {
    add_query(insert->query, scope);
  } else if (const auto* update = outline_.change<syntax::Update>()) {
    Block& block = add_rows(update->rows, scope);
    for (const syntax::Assignment& each : update->assignments) add_uses(each.value, block, scope);
  } else if (const auto* deletion = outline_.change<syntax::Delete>()) {
    add_rows(deletion->rows, scope);
  } else if (const auto* merge = outline_.change<syntax::Merge>()) {
    add_merge(*merge, scope);
  }
}

Block& Outline::Builder::add_block(const Scope& scope) {
  Block& block = outline_.blocks_.emplace_back();
  block.outline = &outline_;
  block.document = scope.document;
  block.outer = scope.outer;
  block.common_tables = scope.common_tables;
  return block;
}

void Outline::Builder::add_query(const syntax::Query& query, Scope scope) {
  for (const syntax::CommonTable& common : query.with) scope.common_tables.push_back(&common);
  for (const syntax::CommonTable& common : query.with) add_query(*common.query, scope);
  for (const syntax::Query& operand : query.operands) add_query(operand, scope);
  if (query.select) add_select(query, scope);
}

void Outline::Builder::add_select(const syntax::Query& query, const Scope& scope) {
  const syntax::Select& select = *query.select;
  Block& block = add_block(scope);
  block.select = &select;
  for (const syntax::TableReference& reference : select.from) {
    add_reference(reference, block, scope);
    block.where_offset = reference.span.end;
  }
  if (select.where) add_clause(*select.where, nullptr, block, scope);
  for (const syntax::SelectItem& item : select.items) add_uses(item.value, block, scope);
  if (select.group_by) {
    for (const syntax::Expression& key : select.group_by->keys) add_uses(key, block, scope);
  }
  if (select.having) add_uses(*select.having, block, scope);
  if (select.qualify) add_uses(*select.qualify, block, scope);
  for (const syntax::OrderItem& order : query.order) {
    const syntax::Expression& key = order.value;
    const auto is_named = [&](const auto& item) { return same_name(item.alias, key.text); };
    const bool is_bare = key.kind == syntax::Expression::Kind::Column && key.qualifier.name.empty();
    if (!is_bare || std::ranges::none_of(select.items, is_named)) add_uses(key, block, scope);
  }
}

Block& Outline::Builder::add_rows(const syntax::RowChoice& rows, const Scope& scope) {
  Block& block = add_block(scope);
  block.where_offset = static_cast<uint32_t>(scope.document->text.size());
  for (const syntax::TableReference& reference : rows.from) add_reference(reference, block, scope);
  resolve({.qualifier = rows.target}, block, scope);
  if (rows.where) add_clause(*rows.where, nullptr, block, scope);
  return block;
}

// Its ON clause stands in for WHERE.
void Outline::Builder::add_merge(const syntax::Merge& merge, const Scope& scope) {
  Block& block = add_block(scope);
  add_reference(merge.target, block, scope);
  add_reference(merge.source, block, scope);
  add_clause(merge.condition, nullptr, block, scope);
}

void Outline::Builder::add_reference(const syntax::TableReference& reference, Block& block,
                                     const Scope& scope, const syntax::TableReference* outer_join) {
  using Kind = syntax::TableReference::Kind;
  if (reference.kind == Kind::Join) {
    for (const size_t side : {0, 1}) {
      const auto keeping_it = side == 0 ? syntax::JoinKind::Left : syntax::JoinKind::Right;
      const bool is_kept =
          reference.join == syntax::JoinKind::Inner || reference.join == keeping_it;
      add_reference(reference.sides[side], block, scope, is_kept ? outer_join : &reference);
    }
    if (reference.condition) add_clause(*reference.condition, &reference, block, scope);
    return;
  }
  Source& source = block.sources.emplace_back();
  source.block = &block;
  source.reference = &reference;
  source.name = syntax::exposed_name(reference);
  source.outer_join = outer_join;
  if (reference.kind == Kind::Named) {
    describe_named(source, reference.name, scope);
  } else if (reference.kind == Kind::Series) {
    source.fields.push_back({&source, "i"});
  } else {
    add_query(*reference.query, scope);
    describe_query(source, *reference.query, {});
  }
  const size_t renamed = std::min(source.fields.size(), reference.column_names.size());
  for (size_t index = 0; index < renamed; ++index) {
    source.fields[index].name = reference.column_names[index];
  }
}

void Outline::Builder::describe_named(Source& source, const syntax::ObjectName& name,
                                      const Scope& scope) {
  for (const syntax::CommonTable* common : scope.common_tables) {
    if (name.database.empty() && same_name(common->name, name.name)) {
      return describe_query(source, *common->query, common->column_names);
    }
  }
  Document& document = *scope.document;
  const pe::CatalogObject object = outline_.find(name, document.default_database);
  const bool is_elsewhere =
      !same_name(document.default_database, outline_.documents_[0].default_database);
  if (is_elsewhere && name.database.empty() && source.reference != nullptr) {
    document.qualifications.push_back(
        {source.reference->table_span,
         pe::parser::quoted_name(document.default_database, name.name)});
  }
  source.table = pe::object_as<pe::Table>(object);
  source.view = pe::object_as<pe::View>(object);
  if (source.view && outline_.documents_.size() < kMostDocuments) describe_view(source);
  if (!source.table) return;
  for (const pe::TableColumn& column : source.table->columns) {
    source.fields.push_back({&source, column.name, &column});
  }
}

void Outline::Builder::describe_view(Source& source) {
  const pe::View& view = *source.view;
  // A derived table, which the text may become, takes no LOCKING modifier.
  pe::parser::Cursor modifiers(view.query);
  pe::parser::skip_locking_modifiers(modifiers);
  outline_.documents_.push_back(
      {view.query.substr(modifiers.peek().begin), view.default_database, &source});
  Document& document = outline_.documents_.back();
  pe::parser::Cursor cursor(document.text);
  const syntax::Query& query = outline_.view_queries_.emplace_back(pe::parser::parse_query(cursor));
  add_query(query, {&document});
  describe_query(source, query, view.column_names);
}

void Outline::Builder::describe_query(Source& source, const syntax::Query& query,
                                      std::span<const std::string> column_names) {
  const syntax::Query* first = &query;
  while (!first->select) first = first->operands.data();
  const auto found = std::ranges::find(outline_.blocks_, first->select.get(), &Block::select);
  if (found == outline_.blocks_.end()) return;
  Block& inner = *found;
  const auto add = [&](const std::string& name, const syntax::Expression* value, const Field* of) {
    const size_t index = source.fields.size();
    Field field{&source, index < column_names.size() ? column_names[index] : name};
    // The columns of a set operation have their names from its first SELECT, but not their rows.
    if (query.select && &inner != source.block) {
      field.definition = value;
      field.inner = of;
    }
    source.fields.push_back(std::move(field));
  };
  for (const syntax::SelectItem& item : inner.select->items) {
    if (item.value.kind != syntax::Expression::Kind::Star) {
      add(item.alias.empty() ? item.value.text : item.alias, &item.value,
          inner.field_of(item.value));
      continue;
    }
    const std::string& only = item.value.qualifier.name;
    for (const Source& each : inner.sources) {
      if (&each == &source || !(only.empty() || same_name(only, each.name.name))) continue;
      for (const Field& field : each.fields) add(field.name, nullptr, &field);
    }
  }
  if (!query.select) return add_branches(source, query);
  if (source.block == &inner) return;
  source.inner = &inner;
  inner.users.push_back(&source);
}

void Outline::Builder::add_branches(const Source& whole, const syntax::Query& query) {
  const auto is_union = [](const syntax::SetOperation& each) {
    return each.kind == syntax::SetOperator::Union;
  };
  if (!std::ranges::all_of(query.operations, is_union)) return;
  for (const syntax::Query& operand : query.operands) {
    if (!operand.select) continue;
    Source& branch = outline_.branches_.emplace_back();
    branch.block = whole.block;
    branch.name = whole.name;
    branch.view = whole.view;
    branch.whole = &whole;
    describe_query(branch, operand, {});
  }
}

void Outline::Builder::add_clause(const syntax::Expression& clause,
                                  const syntax::TableReference* join, Block& block,
                                  const Scope& scope) {
  if (join == nullptr) block.where = &clause;
  for (const syntax::Expression* operand : operands_of(clause, "and")) {
    block.conditions.push_back({&block, operand, join});
  }
  add_uses(clause, block, scope);
}

void Outline::Builder::add_uses(const syntax::Expression& expression, Block& block,
                                const Scope& scope) {
  if (expression.kind == syntax::Expression::Kind::Column) {
    const Field* field = resolve(expression, block, scope);
    if (field != nullptr)
      outline_.uses_[{scope.document, expression.span.begin}] = {expression.span, field};
  }
  for (const syntax::Expression& argument : expression.arguments) add_uses(argument, block, scope);
  if (expression.query) add_query(*expression.query, {scope.document, &block, scope.common_tables});
  if (!expression.window) return;
  for (const syntax::Expression& key : expression.window->partition) add_uses(key, block, scope);
  for (const syntax::OrderItem& key : expression.window->order) add_uses(key.value, block, scope);
  if (expression.window->reset_when) add_uses(*expression.window->reset_when, block, scope);
}

const Field* Outline::Builder::resolve(const syntax::Expression& column, Block& block,
                                       const Scope& scope) {
  const syntax::ObjectName& qualifier = column.qualifier;
  for (const Block* level = &block; level != nullptr; level = level->outer) {
    for (const Source& source : level->sources) {
      const Field* field = source.find(column.text);
      if (qualifier.name.empty() ? field != nullptr : same_name(qualifier.name, source.name.name)) {
        return field;
      }
    }
  }
  if (qualifier.name.empty()) return nullptr;
  // As on Teradata, a table that is only named is joined in.
  Source& source = block.sources.emplace_back();
  source.block = &block;
  source.name = qualifier;
  describe_named(source, qualifier, scope);
  return source.find(column.text);
}

}  // namespace ampsim::tuning::advise
