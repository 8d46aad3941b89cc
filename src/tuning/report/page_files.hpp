#pragma once

#include <string_view>
#include <vector>

namespace ampsim::tuning {

// What shows one statement, on the report and on a comparison, followed by the page's `own` files.
inline std::vector<std::string_view> with_statement_views(std::vector<std::string_view> own) {
  own.insert(own.begin(), {"report/statement/statement.css", "report/statement/route.js",
                           "report/statement/figures.js", "report/statement/sql_text.js",
                           "report/statement/plan_layout.js", "report/statement/plan_graph.js",
                           "report/statement/steps.js", "report/statement/heat_map.js",
                           "report/statement/timeline.js"});
  return own;
}

}  // namespace ampsim::tuning
