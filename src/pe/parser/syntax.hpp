#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/type.hpp"

// Expressions, types and queries as they were written: no name is resolved and no type checked.
namespace ampsim::pe::syntax {

// Byte offsets in the text that was parsed, with any parentheses around the part. Empty for a part
// that the parser supplied itself.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;
};

struct ObjectName {
  std::string database;  // Empty if not given.
  std::string name;
};

// A data type with its attributes. A conversion may give attributes alone.
struct TypeDescription {
  std::optional<Type> type;
  std::optional<bool> unicode;
  std::optional<bool> case_specific;
  bool uppercase = false;
  std::optional<std::string> format;
  std::optional<std::string> title;
  std::optional<std::string> named;

  // `base` with the character attributes, where the session's mode decides an unstated case rule.
  Type applied_to(Type base, bool case_specific_by_default) const;
};

struct Query;
struct WindowSpecification;

struct Expression {
  enum class Kind : uint8_t {
    Null,
    Number,        // `text` as written.
    String,        // `text`.
    Bytes,         // `text`.
    TypedLiteral,  // `text` read as `description`: DATE '2024-01-31', INTERVAL '1' DAY.
    Parameter,     // :text
    Default,       // The keyword DEFAULT, which only an INSERT or UPDATE can give a meaning.
    Column,        // qualifier.text
    Star,          // qualifier.*, or an open end of a range.
    // The function or operator `text`, in lower case. Special forms such as CASE, BETWEEN and
    // EXTRACT are calls too.
    Call,
    Row,         // (a, b)
    Conversion,  // Of the argument to `description`. `text` is "cast", "trycast" or "postfix".
    Subquery,    // Of one value.
    Exists,
    Any,  // The argument compared by the operator `text` with any row of `query`. IN is "=".
    // The tested value, then a Range for each range. `text` is as for CaseN.
    RangeN,
    Range,  // Start, end and EACH size; Null where one is left out.
    // Conditions. `text` has a letter for each extra partition, in order: N for NO CASE or NO
    // RANGE, U for UNKNOWN, B for both in one.
    CaseN,
  };

  Kind kind = Kind::Null;
  std::string text;
  std::vector<Expression> arguments;
  ObjectName qualifier;
  bool distinct = false;  // COUNT(DISTINCT x)
  // Of the tree. The parser bounds both.
  uint32_t height = 1;
  uint32_t size = 1;
  std::shared_ptr<const TypeDescription> description;
  std::shared_ptr<const WindowSpecification> window;
  std::shared_ptr<const Query> query;
  Span span;

  bool is_call(std::string_view name) const { return kind == Kind::Call && text == name; }
};

struct OrderItem {
  Expression value;
  bool descending = false;
  std::optional<bool> nulls_first;
};

// In rows from the current one, negative for preceding; absent for unbounded.
struct Frame {
  std::optional<int64_t> start;
  std::optional<int64_t> end;
};

struct WindowSpecification {
  std::vector<Expression> partition;
  std::vector<OrderItem> order;
  std::optional<Expression> reset_when;
  std::optional<Frame> frame;
  bool ignore_nulls = false;
  bool is_legacy = false;  // CSUM and its kin, which take their partition from GROUP BY.
};

enum class JoinKind : uint8_t { Inner, Left, Right, Full };

struct TableReference {
  enum class Kind : uint8_t { Named, Derived, Series, Join };

  Kind kind = Kind::Named;
  ObjectName name;
  std::string alias;
  std::vector<std::string> column_names;  // After the alias.
  std::shared_ptr<const Query> query;     // Derived.
  std::vector<Expression> bounds;         // Series.

  JoinKind join = JoinKind::Inner;
  std::vector<TableReference> sides;
  std::optional<Expression> condition;  // Absent for a cross join.
  Span span;
  Span table_span;  // Without the alias.
};

struct SelectItem {
  Expression value;
  std::string alias;
  std::string text;  // As written: the name of a column that has no other.
  Span span;
};

struct Top {
  Expression amount;
  bool percent = false;
  bool with_ties = false;
};

struct GroupBy {
  std::vector<Expression> keys;
  // ROLLUP and its kin, spelled out as positions in `keys`. A plain GROUP BY has one set.
  std::vector<std::vector<size_t>> sets;
};

struct Select {
  bool distinct = false;
  std::optional<Top> top;
  std::vector<SelectItem> items;
  std::vector<TableReference> from;
  std::optional<Expression> where;
  std::optional<GroupBy> group_by;
  std::optional<Expression> having;
  std::optional<Expression> qualify;
  std::vector<Expression> samples;  // Row counts or fractions.
  Span span;
};

enum class SetOperator : uint8_t { Union, Intersect, Except };

struct SetOperation {
  SetOperator kind = SetOperator::Union;
  bool all = false;
};

struct CommonTable {
  std::string name;
  std::vector<std::string> column_names;
  std::shared_ptr<const Query> query;
  bool recursive = false;
};

// One SELECT, or operands combined from left to right.
struct Query {
  std::vector<CommonTable> with;
  std::shared_ptr<const Select> select;
  std::vector<Query> operands;
  std::vector<SetOperation> operations;  // One fewer than operands.
  std::vector<OrderItem> order;
  std::string text;  // Of a subquery, as written, so that a repeated one is recognised.
  Span span;         // Without parentheses around it.
};

}  // namespace ampsim::pe::syntax
