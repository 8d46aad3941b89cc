#pragma once

#include "pe/parser/statements/statement_syntax.hpp"
#include "pe/statements/context.hpp"

namespace ampsim::pe {

// Fails unless the name is that of an object of this kind.
CatalogObject object_of_kind(const syntax::ObjectName& name, syntax::ObjectKind kind,
                             const StatementContext& context);

// The name and columns of a table, a view or a join index.
TableDefinition shape_of(const CatalogObject& object, const StatementContext& context);

// Every table and view that the query reads, through views too, each after those that it reads.
std::vector<CatalogObject> sources_of(const syntax::Query& query, const StatementContext& context);
// The same for the one object that the statement has named, which comes last.
std::vector<CatalogObject> with_sources(const CatalogObject& object,
                                        const StatementContext& context);

}  // namespace ampsim::pe
