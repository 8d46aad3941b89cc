#include "pe/logical/node.hpp"

#include "core/overloaded.hpp"

namespace ampsim::pe::logical {
namespace {

template <class Defined>
std::vector<Column> with_columns(std::vector<Column> columns, const std::vector<Defined>& added) {
  for (const Defined& definition : added) columns.push_back(definition.column);
  return columns;
}

std::vector<Column> joined_columns(const Join& join, const Node& node) {
  std::vector<Column> columns = output_columns(node.inputs[0]);
  if (join.kind == JoinKind::Mark) {
    columns.push_back(join.mark);
  } else if (join.kind != JoinKind::Semi && join.kind != JoinKind::Anti) {
    for (Column& column : output_columns(node.inputs[1])) columns.push_back(std::move(column));
  }
  return columns;
}

}  // namespace

expr::Expression Column::reference() const {
  return {.kind = expr::Expression::Kind::Column, .type = type, .column = id, .name = name};
}

Node make_node(decltype(Node::operation) operation, Node input) {
  Node node{std::move(operation)};
  node.inputs.push_back(std::move(input));
  return node;
}

Node make_node(decltype(Node::operation) operation, Node first, Node second) {
  Node node = make_node(std::move(operation), std::move(first));
  node.inputs.push_back(std::move(second));
  return node;
}

std::vector<Column> output_columns(const Node& node) {
  const auto input = [&] { return output_columns(node.inputs[0]); };
  return std::visit(
      Overloaded{[&](const Filter&) { return input(); }, [&](const Top&) { return input(); },
                 [&](const Compute& compute) { return with_columns(input(), compute.definitions); },
                 [&](const Window& window) { return with_columns(input(), window.calls); },
                 [&](const Join& join) { return joined_columns(join, node); },
                 [](const Aggregate& group) {
                   return with_columns(with_columns({}, group.keys), group.aggregates);
                 },
                 [](const auto& source) { return source.columns; }},
      node.operation);
}

std::vector<expr::Expression*> expressions_of(Node& node) {
  std::vector<expr::Expression*> found;
  const auto add_values = [&](auto& holders) {
    for (auto& holder : holders) found.push_back(&holder.value);
  };
  const auto add_all = [&](std::vector<expr::Expression>& expressions) {
    for (expr::Expression& expression : expressions) found.push_back(&expression);
  };
  std::visit(Overloaded{[&](Filter& filter) { found.push_back(&filter.condition); },
                        [&](Compute& compute) { add_values(compute.definitions); },
                        [&](Join& join) { found.push_back(&join.condition); },
                        [&](Aggregate& group) {
                          add_values(group.keys);
                          for (auto& each : group.aggregates) found.push_back(&each.call.argument);
                        },
                        [&](Window& window) {
                          add_all(window.partition);
                          add_values(window.order);
                          for (auto& each : window.calls) {
                            found.push_back(&each.call.aggregate.argument);
                          }
                        },
                        [&](Top& top) { add_values(top.order); },
                        [&](UnionAll& all) {
                          for (auto& values : all.values) add_all(values);
                        },
                        [](auto&) {}},
             node.operation);
  return found;
}

std::vector<const expr::Expression*> expressions_of(const Node& node) {
  const std::vector<expr::Expression*> found = expressions_of(const_cast<Node&>(node));
  return {found.begin(), found.end()};
}

}  // namespace ampsim::pe::logical
