#include "plans/pipeline.hpp"

#include "core/overloaded.hpp"

namespace ampsim::plans {
namespace {

std::vector<Type> types_of(const std::vector<expr::Expression>& expressions) {
  std::vector<Type> types;
  for (const expr::Expression& expression : expressions) types.push_back(expression.type);
  return types;
}

template <class Call>
std::vector<Type> with_results(std::vector<Type> types, const std::vector<Call>& calls) {
  for (const Call& call : calls) types.push_back(call.result_type());
  return types;
}

std::vector<Type> joined_types(const Join& join, std::vector<Type> types) {
  switch (join.kind) {
    case JoinKind::ProbeSemi:
    case JoinKind::ProbeAnti: break;
    case JoinKind::BuildSemi:
    case JoinKind::BuildAnti: return output_types(join.build);
    case JoinKind::ProbeMark: types.push_back(kBoolean); break;
    default:
      for (const Type& type : output_types(join.build)) types.push_back(type);
  }
  return types;
}

}  // namespace

// Written out, since clang 14 crashes on a defaulted one that recurses through Join.
bool Pipeline::operator==(const Pipeline& other) const {
  return source == other.source && stages == other.stages;
}

std::vector<Type> output_types(const Source& source) {
  return std::visit(Overloaded{[](const SeriesScan&) { return std::vector{kBigInt}; },
                               [](const auto& scan) { return scan.types; }},
                    source);
}

std::vector<Type> output_types(const Stage& stage, std::vector<Type> input) {
  return std::visit(
      Overloaded{[](const Project& project) { return types_of(project.columns); },
                 [&](const Join& join) { return joined_types(join, std::move(input)); },
                 [](const Aggregate& group) {
                   return with_results(types_of(group.keys), group.aggregates);
                 },
                 [&](const Window& window) { return with_results(std::move(input), window.calls); },
                 [&](const SortByHash&) {
                   input.push_back(kInteger);
                   return std::move(input);
                 },
                 [&](const auto&) { return std::move(input); }},
      stage.operation);
}

std::vector<Type> output_types(const Pipeline& pipeline) {
  std::vector<Type> types = output_types(pipeline.source);
  for (const Stage& stage : pipeline.stages) types = output_types(stage, std::move(types));
  return types;
}

}  // namespace ampsim::plans
