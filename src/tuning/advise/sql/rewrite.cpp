#include "tuning/advise/sql/rewrite.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pe/parser/lexer.hpp"
#include "pe/parser/quoting.hpp"
#include "tuning/advise/sql/conditions.hpp"

namespace ampsim::tuning::advise {
namespace {

std::string column_list(std::span<const std::string> names) {
  return names.empty() ? "" : " (" + pe::parser::quoted_names(names) + ")";
}

std::string view_as_derived_table(const Source& use, const std::string& query) {
  const std::vector<std::string>& own_names = use.reference->column_names;
  return fmt::format("({}) AS {}{}", query, pe::parser::quoted_name(use.name.name),
                     column_list(own_names.empty() ? use.view->column_names : own_names));
}

const syntax::TableReference* join_holding(std::span<const syntax::TableReference> references,
                                           const syntax::TableReference* side) {
  for (const syntax::TableReference& reference : references) {
    for (const syntax::TableReference& each : reference.sides) {
      if (&each == side) return &reference;
    }
    if (const auto* inner = join_holding(reference.sides, side)) return inner;
  }
  return nullptr;
}

// The column of the enclosing query, if a filter on it would be pushed down to this one.
const Field* passed_on_as(const Field& field) {
  const Block& block = *field.source->block;
  if (block.users.size() != 1 || block.ranks_rows() || field.source->outer_join != nullptr) {
    return nullptr;
  }
  if (block.users[0]->whole != nullptr) return nullptr;
  for (const Field& outer : block.users[0]->fields) {
    if (outer.inner == &field) return &outer;
  }
  return nullptr;
}

}  // namespace

Rewrite::Rewrite(const Outline& outline) : outline_(&outline) {}

void Rewrite::replace(const Block& block, syntax::Span span, std::string text) {
  edits_[block.document].push_back({span, std::move(text)});
}

void Rewrite::add_condition(const Block& block, const syntax::TableReference* join,
                            std::string condition) {
  additions_[{&block, join}].push_back(std::move(condition));
}

void Rewrite::add_filter(const Field& field,
                         const std::function<std::string(const std::string&)>& test) {
  const Source& source = *field.source;
  const bool is_in_view = source.block->document->view_use != nullptr;
  if (const Field* outer = is_in_view ? passed_on_as(field) : nullptr) {
    return add_filter(*outer, test);
  }
  add_condition(*source.block, source.outer_join, test(field.sql()));
}

void Rewrite::remove_conditions(std::span<const Condition* const> conditions) {
  for (const Condition* removed : conditions) {
    const Block& block = *removed->block;
    std::vector<std::string> kept;
    for (const Condition& other : block.conditions) {
      if (other.join == removed->join && std::ranges::count(conditions, &other) == 0) {
        kept.push_back(text(other));
      }
    }
    replace(block, (removed->join != nullptr ? *removed->join->condition : *block.where).span,
            all_of(kept));
    if (kept.empty() && removed->join == nullptr) remove_where(block);
  }
}

void Rewrite::remove_source(const Source& source, std::span<const Condition* const> conditions) {
  const Block& block = *source.block;
  const std::vector<syntax::TableReference>& from = block.select->from;
  const syntax::TableReference* join = join_holding(from, source.reference);
  std::vector<const Condition*> elsewhere;
  for (const Condition& condition : block.conditions) {
    const bool is_removed = std::ranges::count(conditions, &condition) > 0;
    const bool loses_clause = join != nullptr && condition.join == join;
    if (loses_clause && !is_removed) add_condition(block, nullptr, text(condition));
    if (!loses_clause && is_removed) elsewhere.push_back(&condition);
  }
  remove_conditions(elsewhere);
  if (join != nullptr) {
    const syntax::TableReference& other =
        join->sides[join->sides.data() == source.reference ? 1 : 0];
    return replace(block, join->span, text(block, other.span));
  }
  const syntax::TableReference* own = source.reference;
  replace(block,
          own == from.data() ? syntax::Span{own->span.begin, own[1].span.begin}
                             : syntax::Span{own[-1].span.end, own->span.end},
          "");
}

void Rewrite::remove_where(const Block& block) {
  if (block.where == nullptr) return;
  const syntax::Span condition = block.where->span;
  // The last token is the end of the text, and the one before it the keyword.
  const auto tokens = pe::parser::tokenize(block.document->text.substr(0, condition.begin));
  replace(block, {static_cast<uint32_t>(tokens.end()[-3].end), condition.end}, "");
}

std::string Rewrite::text(const Block& block, syntax::Span span) const {
  return text(*block.document, span);
}

std::string Rewrite::text(const Condition& condition) const {
  const std::string written = text(*condition.block, condition.expression->span);
  return needs_parentheses(*condition.expression) ? "(" + written + ")" : written;
}

std::string Rewrite::text(const Document& document, syntax::Span span) const {
  std::vector<Edit> edits = document.qualifications;
  if (const auto own = edits_.find(&document); own != edits_.end()) {
    edits.insert(edits.end(), own->second.begin(), own->second.end());
  }
  // Of edits that overlap the widest counts, and of equal ones the latest.
  std::ranges::reverse(edits);
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) {
    const bool is_insertion = edit.span.begin == edit.span.end;
    return std::tuple(edit.span.begin, !is_insertion, -int64_t{edit.span.end});
  });
  std::string result;
  uint32_t start = span.begin;
  for (const Edit& edit : edits) {
    if (!contains({start, span.end}, edit.span)) continue;
    result += document.text.substr(start, edit.span.begin - start) + edit.text;
    start = edit.span.end;
  }
  return result + document.text.substr(start, span.end - start);
}

void Rewrite::write_additions() {
  for (const auto& [clause, conditions] : additions_) {
    const auto [block, join] = clause;
    const std::string added = fmt::to_string(fmt::join(conditions, "\n  AND "));
    const syntax::Expression* old = join != nullptr ? &*join->condition : block->where;
    if (old == nullptr) {
      replace(*block, {block->where_offset, block->where_offset}, "\nWHERE " + added);
      continue;
    }
    const bool encloses = needs_parentheses(*old);
    if (encloses) replace(*block, {old->span.begin, old->span.begin}, "(");
    replace(*block, {old->span.end, old->span.end}, (encloses ? ")\n  AND " : "\n  AND ") + added);
  }
}

std::string Rewrite::statement() const {
  Rewrite whole = *this;
  whole.write_additions();
  const auto whole_text = [&](const Document& document) {
    return whole.text(document, {0, static_cast<uint32_t>(document.text.size())});
  };
  const std::deque<Document>& documents = outline_->documents();
  for (auto view = documents.rbegin(); view->view_use != nullptr; ++view) {
    const Source& use = *view->view_use;
    if (!whole.edits_.contains(&*view) || use.reference == nullptr) continue;
    whole.replace(*use.block, use.reference->span, view_as_derived_table(use, whole_text(*view)));
  }
  return whole_text(documents[0]);
}

bool needs_parentheses(const syntax::Expression& expression) {
  return operands_of(expression, "or").size() > 1 &&
         expression.span.begin == expression.arguments[0].span.begin;
}

std::string unused_name(const std::string& name,
                        const std::function<bool(const std::string&)>& is_taken) {
  std::string candidate = name;
  for (int number = 2; is_taken(candidate); ++number)
    candidate = fmt::format("{}_{}", name, number);
  return candidate;
}

std::string table_sql(const Source& source) {
  const syntax::TableReference* reference = source.reference;
  if (reference == nullptr) return source.qualifier();
  if (reference->span.end > 0) {
    return Rewrite(*source.block->outline).text(*source.block, reference->span);
  }
  // The target of a change has no span.
  return name_sql(reference->name) + (reference->alias.empty() ? "" : " AS " + source.qualifier());
}

std::string with_clause(const Block& block) {
  std::vector<std::string> tables;
  for (const syntax::CommonTable* common : block.common_tables) {
    tables.push_back(fmt::format("{}{}{} AS ({})", common->recursive ? "RECURSIVE " : "",
                                 pe::parser::quoted_name(common->name),
                                 column_list(common->column_names),
                                 Rewrite(*block.outline).text(block, common->query->span)));
  }
  return tables.empty() ? "" : fmt::format("WITH {}\n", fmt::join(tables, ",\n"));
}

}  // namespace ampsim::tuning::advise
