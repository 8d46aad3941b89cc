#include "amp/operators/spilling/run_merge.hpp"

#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/sort/row_order.hpp"
#include "amp/spool/spool_writer.hpp"

// Comparing rows one by one is slow and sorting a few thousand at once is quick. So the merge only
// finds a bound, takes from each run the rows before it, and sorts those.
namespace ampsim::amp {
namespace {

// Below this, the work on a piece outweighs the work on its rows.
constexpr size_t kFewestPieceRows = 32;
constexpr size_t kFewestPiecesInRound = 8;

using KeyValues = std::vector<Value>;

KeyValues key_values(const Batch& keys, size_t row) {
  KeyValues values;
  values.reserve(keys.width());
  for (size_t index = 0; index < keys.width(); ++index) {
    values.push_back(keys.column(index).value(row));
  }
  return values;
}

int compare_by_key(const Value& left, const Value& right, const plans::SortKey& key) {
  const int order = compare_values(left, right, key.value.type);
  const bool reversed = left.is_null() || right.is_null() ? !key.nulls_first : key.descending;
  return reversed ? -order : order;
}

// A run, of which the merge sees one piece at a time.
struct MergedRun {
  OperatorPointer source;
  Batch rows{};
  Batch keys{};
  size_t piece_rows = 0;
  size_t position = 0;  // The first of `rows` that is not yet taken.
  size_t piece_end = 0;
  KeyValues last_of_piece;
  std::vector<Batch> taken;

  void take_until(size_t end) {
    if (end > position) taken.push_back(rows.slice(position, end - position));
    position = end;
  }
};

class RunMerge final : public ChunkedOperator {
 public:
  RunMerge(std::vector<OperatorPointer> sources, std::vector<Type> types, RunOrder order,
           size_t round_bytes)
      : types_(std::move(types)),
        order_(std::move(order)),
        pieces_in_round_(std::max(sources.size(), kFewestPiecesInRound)),
        piece_bytes_(round_bytes / pieces_in_round_) {
    runs_.reserve(sources.size());
    for (OperatorPointer& source : sources) runs_.push_back({std::move(source)});
  }

 private:
  std::optional<Batch> next_chunk() override {
    if (!std::exchange(started_, true)) {
      for (size_t run = 0; run < runs_.size(); ++run) queue_next_piece(run);
    }
    if (queue_.empty()) return std::nullopt;
    KeyValues bound;
    size_t bounding_run = 0;
    for (size_t pieces = 0; pieces < pieces_in_round_ && !queue_.empty(); ++pieces) {
      std::pop_heap(queue_.begin(), queue_.end(), ends_later());
      bounding_run = queue_.back();
      queue_.pop_back();
      MergedRun& run = runs_[bounding_run];
      bound = std::move(run.last_of_piece);
      run.take_until(run.piece_end);
      queue_next_piece(bounding_run);
    }
    for (const size_t run : queue_) take_before(run, bound, bounding_run);
    return sort_taken();
  }

  void queue_next_piece(size_t number) {
    MergedRun& run = runs_[number];
    if (run.position == run.rows.rows()) {
      std::optional<Batch> batch = run.source->next();
      if (!batch) {
        run = {.taken = std::move(run.taken)};
        return;
      }
      run.rows = *std::move(batch);
      run.keys = order_.values_of(run.rows);
      run.position = 0;
      const size_t row_bytes = estimated_bytes(run.rows) / run.rows.rows() + 1;
      run.piece_rows = std::max(piece_bytes_ / row_bytes, kFewestPieceRows);
    }
    run.piece_end = std::min(run.position + run.piece_rows, run.rows.rows());
    run.last_of_piece = key_values(run.keys, run.piece_end - 1);
    queue_.push_back(number);
    std::push_heap(queue_.begin(), queue_.end(), ends_later());
  }

  // The last row of a piece that is still queued never comes before the bound.
  void take_before(size_t number, const KeyValues& bound, size_t bounding_run) {
    MergedRun& run = runs_[number];
    size_t least = run.position;
    for (size_t most = run.piece_end - 1; least < most;) {
      const size_t middle = (least + most) / 2;
      if (precedes(key_values(run.keys, middle), number, bound, bounding_run)) {
        least = middle + 1;
      } else {
        most = middle;
      }
    }
    run.take_until(least);
  }

  Batch sort_taken() {
    std::vector<Batch> parts;
    for (MergedRun& run : runs_) {
      std::move(run.taken.begin(), run.taken.end(), std::back_inserter(parts));
      run.taken.clear();
    }
    const Batch rows = concatenate(parts, types_);
    const Batch keys = order_.values_of(rows);
    return rows.select(sort_rows(sort_columns(order_.keys, keys), rows.rows()).rows);
  }

  bool precedes(const KeyValues& left, size_t left_run, const KeyValues& right,
                size_t right_run) const {
    for (size_t index = 0; index < left.size(); ++index) {
      const int order = compare_by_key(left[index], right[index], order_.keys[index]);
      if (order != 0) return order < 0;
    }
    return left_run < right_run;
  }

  std::function<bool(size_t, size_t)> ends_later() const {
    return [this](size_t left, size_t right) {
      return precedes(runs_[right].last_of_piece, right, runs_[left].last_of_piece, left);
    };
  }

  std::vector<Type> types_;
  RunOrder order_;
  size_t pieces_in_round_;
  size_t piece_bytes_;
  std::vector<MergedRun> runs_;
  std::vector<size_t> queue_;  // A heap of the runs, with the piece that ends first on top.
  bool started_ = false;
};

}  // namespace

RunOrder RunOrder::by(std::vector<plans::SortKey> keys, StageContext& context) {
  const auto values = std::make_shared<Projection>();
  for (const plans::SortKey& key : keys) values->add(key.value, context);
  return {std::move(keys), [values](const Batch& rows) { return values->evaluate(rows); }};
}

OperatorPointer merge_runs(std::vector<OperatorPointer> runs, std::vector<Type> types,
                           RunOrder order, const Workspace& workspace) {
  if (runs.size() == 1) return std::move(runs.front());
  return std::make_unique<RunMerge>(std::move(runs), std::move(types), std::move(order),
                                    workspace.block_bytes());
}

}  // namespace ampsim::amp
