#include "pe/optimizer/shared_columns.hpp"

#include <unordered_map>

#include "core/overloaded.hpp"
#include "expr/analysis.hpp"
#include "pe/optimizer/column_set.hpp"

namespace ampsim::pe::optimizer {
namespace {

// Columns that merely pass values on are used only if something uses them in turn.
class UseFinder {
 public:
  void add_query(const logical::Query& query) {
    for (const Expression& column : query.columns) add_use(column);
    add_tree(query.root);
  }

  void add_use(const Expression& expression) { unvisited_.push_back(&expression); }

  SharedColumns finish() && {
    while (!unvisited_.empty()) {
      const Expression& expression = *unvisited_.back();
      unvisited_.pop_back();
      for (const ColumnId column : expr::columns_of(expression)) {
        const auto entry = sources_.extract(column);
        if (!entry) continue;
        for (const Source& source : entry.mapped()) {
          add_use(*source.value);
          if (source.query != nullptr) shared_[source.query].insert(source.index);
        }
      }
    }
    return std::move(shared_);
  }

 private:
  struct Source {
    const Expression* value;
    const logical::Query* query = nullptr;
    size_t index = 0;
  };

  void add_tree(const logical::Node& node) {
    for (const logical::Node& input : node.inputs) add_tree(input);
    if (const auto* compute = std::get_if<logical::Compute>(&node.operation)) {
      for (const auto& [column, value] : compute->definitions)
        sources_[column.id].push_back({&value});
    } else if (const auto* scan = std::get_if<logical::SharedScan>(&node.operation)) {
      const logical::Query* query = scan->query.get();
      for (size_t index = 0; index < scan->columns.size(); ++index) {
        sources_[scan->columns[index].id].push_back({&query->columns[index], query, index});
      }
      if (shared_.try_emplace(query).second) add_tree(query->root);
    } else {
      for (const Expression* expression : logical::expressions_of(node)) {
        add_use(*expression);
      }
    }
  }

  std::unordered_map<ColumnId, std::vector<Source>> sources_;
  std::vector<const Expression*> unvisited_;
  SharedColumns shared_;
};

}  // namespace

SharedColumns find_shared_columns(const logical::Request& request) {
  UseFinder finder;
  for (const logical::Output& output : request.outputs) {
    std::visit(Overloaded{[&](const logical::Answer& answer) {
                            finder.add_query(answer.query);
                            for (const plans::SortKey& key : answer.order)
                              finder.add_use(key.value);
                          },
                          [&](const logical::Change& change) {
                            if (change.insertions) finder.add_query(*change.insertions);
                            if (change.deletions) finder.add_query(*change.deletions);
                          }},
               output);
  }
  return std::move(finder).finish();
}

}  // namespace ampsim::pe::optimizer
