#pragma once

#include "pe/binder/context.hpp"
#include "pe/dictionary/system_table.hpp"

// The tables and views of DBC and PDCRINFO. docs/querylog.md lists them.
namespace ampsim::pe {

class StatementContext;

// What it gives reads through `context`, and so must not outlive the statement.
std::optional<binder::SchemaObject> find_system_object(std::string_view database,
                                                       std::string_view name,
                                                       const StatementContext& context);

std::vector<std::string> system_object_names(std::string_view database,
                                             const StatementContext& context);

}  // namespace ampsim::pe
