#pragma once

#include <bit>

#include "pe/optimizer/joins/join_edge.hpp"
#include "pe/optimizer/joins/stored_table.hpp"
#include "pe/optimizer/steps/stream.hpp"

namespace ampsim::pe::optimizer {

// A bit for each relation.
using RelationSet = UnsignedInt128;
inline constexpr size_t kMaxJoinedRelations = 128;  // Teradata's limit too.

inline RelationSet only(size_t relation) {
  return RelationSet{1} << relation;
}

inline size_t first_of(RelationSet set) {
  const auto low = static_cast<uint64_t>(set);
  return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<uint64_t>(set >> 64));
}

inline size_t last_of(RelationSet set) {
  const auto high = static_cast<uint64_t>(set >> 64);
  return high != 0 ? 63 + std::bit_width(high) : std::bit_width(static_cast<uint64_t>(set)) - 1;
}

inline bool is_subset(RelationSet part, RelationSet whole) {
  return (part & ~whole) == 0;
}

// An input of a group of joins that can be reordered. One of another kind than Inner is attached:
// it only ever joins by itself, as the second input, to a set that has all that it requires.
struct Relation {
  Stream stream;
  logical::JoinKind kind = logical::JoinKind::Inner;
  RelationSet required = 0;
  logical::Column mark;
  std::optional<StoredTable> table;  // If the stream does no more than read one.
};

struct JoinCondition {
  Expression expression;
  RelationSet relations = 0;   // It is tested where these first meet.
  bool decides_match = false;  // Part of an attached relation's ON, not a filter on its result.
};

// The relations and conditions of one group of joins. Columns that inner joins equate form
// classes, and any two members of a class can be a join's key.
class JoinGraph {
 public:
  JoinGraph(std::vector<Relation> relations, std::vector<JoinCondition> conditions,
            const ColumnSet& needed, const Estimator& estimator);

  size_t size() const { return relations_.size(); }
  Relation& relation(size_t index) { return relations_[index]; }
  const Relation& relation(size_t index) const { return relations_[index]; }

  // May `right` be the second input of a join with `left`? Does anything then link them?
  bool allows(RelationSet left, RelationSet right) const;
  bool links(RelationSet left, RelationSet right) const;
  JoinEdge edge(RelationSet left, RelationSet right) const;

  // What the joined set must still carry.
  ColumnSet live_columns(RelationSet set) const;
  double row_bytes(RelationSet set) const;

  // Adds to each key the columns that are equal to it wherever both are present.
  Placement with_equal_columns(Placement placement) const;

 private:
  struct GraphColumn {
    logical::Column column;
    RelationSet relation = 0;
    RelationSet wanted_by = 0;
    bool is_needed = false;
    std::optional<size_t> equal_class;
  };
  struct Member {
    Expression column;
    RelationSet relation = 0;
    ColumnProfile profile;
  };
  struct EqualClass {
    std::vector<Member> members;
    RelationSet relations = 0;

    const Member& representative(RelationSet set) const;
  };
  struct Condition : JoinCondition {
    std::array<RelationSet, 2> sides{};  // Of an equality's two operands.
    Size selectivity;                    // `rows` is the share.
  };

  void index_columns(const ColumnSet& needed);
  void form_classes(std::vector<JoinCondition>& conditions);
  void add_condition(JoinCondition condition);
  RelationSet relations_of(const Expression& expression) const;
  const Relation* attached(RelationSet set) const;
  void add_class_keys(RelationSet left, RelationSet right, JoinEdge& edge) const;
  void add_condition_to(const Condition& condition, RelationSet left, RelationSet right,
                        JoinEdge& edge) const;
  double compound_key_values(RelationSet left, RelationSet right, const JoinEdge& edge) const;
  const EqualClass* class_of(ColumnId column) const;
  template <class Visit>
  void for_each_live_column(RelationSet set, Visit visit) const;

  const Estimator& estimator_;
  std::vector<Relation> relations_;
  RelationSet attached_ = 0;
  std::unordered_map<ColumnId, GraphColumn> columns_;
  std::vector<EqualClass> classes_;
  std::vector<Condition> conditions_;
};

}  // namespace ampsim::pe::optimizer
