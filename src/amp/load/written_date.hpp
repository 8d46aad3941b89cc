#pragma once

#include "amp/load/spelling.hpp"
#include "expr/values/text_cursor.hpp"

namespace ampsim::amp {

// Takes a date as people and programs write it: 2024/3/4, 20240304, 4 Mar 2024, March 4th, 2024,
// 25.12.2024. One that could mean two days is read only as far as `notation` settles it.
Spelling take_written_date(expr::TextCursor& cursor, const plans::Notation& notation,
                           int32_t& days);

}  // namespace ampsim::amp
