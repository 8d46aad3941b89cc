#pragma once

#include <memory>

#include "pe/optimizer/joins/join_graph.hpp"

namespace ampsim {
struct Settings;
}

namespace ampsim::pe::optimizer {

enum class Move : uint8_t { Stay, Redistribute, Duplicate };

// How a merge join's input comes to be in order.
enum class Ordering : uint8_t {
  AsItComes,
  Stored,
  Windows,  // A partitioned table, a few partitions at a time.
  Sorted,
};

// How the other input's values keep rows of this one from being read or moved.
enum class Narrowing : uint8_t { None, RowHashes, Partitions, JoinFilter };

struct JoinTree;
using JoinTreePointer = std::shared_ptr<const JoinTree>;

struct JoinInput {
  JoinTreePointer tree;
  Move move = Move::Stay;
  bool keeps_nulls_local = false;
  // These keys stay where they are, and the other input's rows with them are duplicated.
  std::vector<Value> hot_values;
  Ordering ordering = Ordering::AsItComes;
  Narrowing narrowing = Narrowing::None;
  size_t narrowed_level = 0;

  // Once it has arrived.
  double busiest_share = 1;
  double busiest_rows = 0;
};

struct JoinMethodChoice {
  plans::JoinMethod method = plans::JoinMethod::Hash;
  bool is_product = false;
  size_t build = kRight;
  KeyList ordering_keys;
  size_t partitioned = kLeft;  // The table whose partitions a rowkey-based join goes by.
};

// One way to join a set of relations.
struct JoinTree {
  RelationSet relations = 0;
  Size size;
  double row_bytes = 0;
  bool has_outer_join = false;
  Placement placement;
  bool in_hash_order = false;  // By the placement's keys.
  double cost = 0;

  // For a single relation.
  const StoredTable* table = nullptr;
  // For a join.
  std::array<JoinInput, 2> inputs;
  KeyList placing_keys;  // Redistributing by none gathers the rows on AMP 0.
  JoinMethodChoice choice;

  bool is_join() const { return inputs[kLeft].tree != nullptr; }
};

struct JoinContext {
  const JoinGraph& graph;
  const Estimator& estimator;
  const Settings& settings;
};

}  // namespace ampsim::pe::optimizer
