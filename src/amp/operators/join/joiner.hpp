#pragma once

#include <functional>

#include "amp/operators/join/pair_cursor.hpp"
#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// What a kind of join gives of one side's rows, apart from those in pairs.
enum class Alone : uint8_t { None, Matched, Unmatched, All };

struct JoinOutput {
  bool pairs = false;
  Alone probe = Alone::None;
  Alone build = Alone::None;
};

// The part of a join that is the same for every method: given candidate pairs, it tests the
// residual condition and makes the rows that the join's kind calls for. A batch that it returns may
// be empty.
class Joiner {
 public:
  // Gives the positions of the pairs whose keys are really equal.
  using KeyTest = std::function<Selection(const RowPairs&)>;

  Joiner(const plans::Join& join, std::vector<Type> probe_types, std::vector<Type> build_types,
         StageContext& context);

  const JoinOutput& output() const { return output_; }

  // The rows that pairs refer to from now on. None of them is matched yet.
  void set_build(std::vector<Batch> parts);
  Batch build_rows() const { return build_.slice(0, build_row_count_); }

  // Takes one probe batch, whose rows come from this call and from resume() until is_done().
  Batch start(Batch probe, PairCursor candidates, KeyTest key_test = {});
  Batch resume();
  bool is_done() const { return cursor_.done(); }

  Batch build_rows_alone() const { return build_rows_alone(build_matched_); }

  // For a method that knows without looking at pairs which rows have a match.
  Batch probe_rows_alone(const Batch& probe, const Selection& matched) const;
  Batch build_rows_alone(const Flags& matched) const;

 private:
  bool pads_probe_rows() const { return output_.pairs && output_.probe == Alone::Unmatched; }
  RowPairs accept(RowPairs candidates);
  RowPairs with_unmatched_rows(const RowPairs& pairs);
  Batch joined(const RowPairs& pairs) const;

  JoinOutput output_;
  bool refuses_second_match_;
  std::vector<Type> probe_types_;
  std::vector<Type> build_types_;
  std::unique_ptr<expr::Predicate> residual_;

  Batch build_;  // Ends with an extra row of NULLs if pads_probe_rows().
  size_t build_row_count_ = 0;
  Flags build_matched_;

  Batch probe_;
  PairCursor cursor_;
  KeyTest key_test_;
  Flags probe_matched_;
  size_t padded_rows_ = 0;  // Unmatched probe rows before this one have been given.
};

}  // namespace ampsim::amp
