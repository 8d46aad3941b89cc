#pragma once

#include <memory>

#include "pe/optimizer/joins/join_graph.hpp"

namespace ampsim::pe::optimizer {

enum class Move : uint8_t { Stay, Redistribute, Duplicate };

// How the matching rows of two inputs get onto one AMP.
struct Geography {
  Move left = Move::Stay;
  Move right = Move::Stay;
  // The edge's keys that place the rows. Redistributing by none gathers them on AMP 0.
  std::vector<size_t> keys;
};

// One way to join a set of relations.
struct JoinTree {
  RelationSet relations = 0;
  Size size;
  double row_bytes = 0;
  Placement placement;
  double cost = 0;

  // Absent for a single relation.
  std::shared_ptr<const JoinTree> left;
  std::shared_ptr<const JoinTree> right;
  Geography geography;
  bool builds_left = false;
};

using JoinTreePointer = std::shared_ptr<const JoinTree>;

// One side's expressions of the geography's keys.
std::vector<const Expression*> placing_keys(const JoinEdge& edge, const Geography& geography,
                                            const Expression* KeyPair::*side);

// Does the join give a row of this side even if its key is NULL?
bool keeps_null_keys(const JoinEdge& edge, const Expression* KeyPair::*side);

}  // namespace ampsim::pe::optimizer
