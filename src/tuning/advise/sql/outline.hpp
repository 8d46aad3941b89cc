#pragma once

#include <deque>
#include <map>
#include <span>

#include "pe/catalog/catalog.hpp"
#include "pe/parser/statements/statement_syntax.hpp"
#include "pe/statements/logon.hpp"

// A statement's syntax tree with its names resolved, through views too. Unlike the binder's result
// it keeps the place of every part in the text, so that a rule can edit what the user wrote.
namespace ampsim::tuning::advise {

namespace syntax = pe::syntax;

struct Block;
struct Source;
class Outline;

inline bool contains(syntax::Span outer, syntax::Span inner) {
  return outer.begin <= inner.begin && inner.end <= outer.end;
}

struct Edit {
  syntax::Span span;
  std::string text;
};

// The statement's text, or a view's in one place where it is used.
struct Document {
  std::string text;
  std::string default_database;
  const Source* view_use = nullptr;
  // What a view's text needs to mean the same inside the statement.
  std::vector<Edit> qualifications;
};

// A column of a source.
struct Field {
  const Source* source = nullptr;
  std::string name;
  const pe::TableColumn* column = nullptr;         // If the source is a stored table.
  const syntax::Expression* definition = nullptr;  // Its select item, unless that is a star.
  const Field* inner = nullptr;                    // What that item passes on unchanged.

  // The stored table's field that this one is or passes on, or null.
  const Field* stored() const;
  // In its stored table. It must have one.
  uint32_t position() const;
  std::string sql() const;
  // For people: "payment.card_id", by the stored table's name if there is one.
  std::string title() const;
};

// A table, view or derived table in a FROM clause.
struct Source {
  const Block* block = nullptr;
  const syntax::TableReference* reference = nullptr;  // Null if no FROM clause lists it.
  syntax::ObjectName name;                            // As the block calls it.
  pe::TablePointer table;
  pe::ViewPointer view;
  const Block* inner = nullptr;  // Its query, if that is one SELECT.
  std::deque<Field> fields;
  // The nearest outer join that can put NULLs in its place.
  const syntax::TableReference* outer_join = nullptr;
  // A UNION has a further source for each of its SELECTs, which no block lists. This leads back.
  const Source* whole = nullptr;

  const Field* find(std::string_view column) const;
  std::string qualifier() const;
  std::string title() const;
};

// One of the operands of AND in a WHERE or ON clause.
struct Condition {
  const Block* block = nullptr;
  const syntax::Expression* expression = nullptr;
  const syntax::TableReference* join = nullptr;  // Null in WHERE.

  // Are rows of the source that fail it of no use? Not so on the preserved side of an outer join.
  bool restricts(const Source& source) const;
};

// One SELECT, or the choice of rows in an UPDATE, DELETE or MERGE.
struct Block {
  const Outline* outline = nullptr;
  const Document* document = nullptr;
  const syntax::Select* select = nullptr;
  const Block* outer = nullptr;  // Of a subquery.
  std::vector<const syntax::CommonTable*> common_tables;
  std::vector<const Source*> users;  // The sources whose query it is.

  std::deque<Source> sources;
  std::deque<Condition> conditions;
  const syntax::Expression* where = nullptr;
  uint32_t where_offset = 0;  // Where a WHERE clause would go.

  // Null for anything but a column.
  const Field* field_of(const syntax::Expression& expression) const;
  // Does its result depend on which other rows there are, through a window, TOP or SAMPLE?
  bool ranks_rows() const;
};

// A column's name in the text.
struct Use {
  syntax::Span span;
  const Field* field = nullptr;
};

class Outline {
 public:
  // `sql` is one statement that parses. A name that does not resolve is passed over.
  Outline(std::string sql, const pe::Catalog& catalog, const pe::Logon& logon);
  Outline(const Outline&) = delete;

  const syntax::Statement::Body& statement() const { return statement_.body; }
  template <class Form>
  const Form* change() const {
    const auto* change = std::get_if<syntax::ChangeStatement>(&statement_.body);
    return change == nullptr ? nullptr : std::get_if<Form>(&change->form);
  }
  // The name of the table that it makes or changes.
  std::optional<syntax::ObjectName> target_name() const;
  pe::TablePointer target() const;

  // The statement's own is the first, and a view's comes after the one that uses it.
  const std::deque<Document>& documents() const { return documents_; }
  // Outer ones come before those inside them, but for common tables.
  const std::deque<Block>& blocks() const { return blocks_; }
  const Block* block_of(const syntax::Query& query) const;
  std::vector<const Source*> stored_sources() const;
  // In the order of the text, subqueries included.
  std::vector<Use> uses_in(const Document& document, syntax::Span span) const;

 private:
  class Builder;

  pe::CatalogObject find(const syntax::ObjectName& name, const std::string& database) const;

  pe::Catalog catalog_;
  std::string user_;
  syntax::Statement statement_;
  std::deque<syntax::Query> view_queries_;
  std::deque<Document> documents_;
  std::deque<Block> blocks_;
  std::deque<Source> branches_;
  std::map<std::pair<const Document*, uint32_t>, Use> uses_;  // By where they begin.
};

// With the operands of nested ANDs, or ORs, in place of those.
std::vector<const syntax::Expression*> operands_of(const syntax::Expression& expression,
                                                   std::string_view connective);
bool has_subquery(const syntax::Expression& expression);

// As SQL, quoted where needed.
std::string name_sql(const syntax::ObjectName& name);
std::string name_sql(const pe::Table& table);

}  // namespace ampsim::tuning::advise
