#include "formats/row_printer.hpp"

#include "core/kernel.hpp"
#include "expr/values/print.hpp"

namespace ampsim::formats {
namespace {

AMPSIM_KERNEL bool has_special_byte(const char* bytes, size_t count) {
  uint8_t special = 0;
  for (size_t index = 0; index < count; ++index) {
    const auto byte = static_cast<uint8_t>(bytes[index]);
    special |= (byte < ' ') | (byte == '"') | (byte == '\\') | (byte == ',') | (byte == ';');
  }
  return special != 0;
}

}  // namespace

PrintedColumn printed_column(const Vector& values, const Type& type) {
  PrintedColumn column(expr::print_column(values, type).with_compact_pool(), type);
  const TextPool& pool = *column.values.pool();
  const uint32_t first = pool.offsets()[0];
  column.is_plain = !type.is_character() || !has_special_byte(pool.bytes().data() + first,
                                                              pool.offsets()[pool.size()] - first);
  return column;
}

}  // namespace ampsim::formats
