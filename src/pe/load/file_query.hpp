#pragma once

#include "pe/logical/node.hpp"

namespace ampsim::pe {

class StatementContext;

inline constexpr Type kRecordText{.id = TypeId::VarChar, .length = kMaxTextLength, .unicode = true};

// The scan's output as a query. It first runs the step that finds which shares start inside a
// quoted value, and fills in `types`.
logical::Query query_files(StatementContext& context, plans::FileScan scan,
                           logical::ColumnMaker& ids);

}  // namespace ampsim::pe
