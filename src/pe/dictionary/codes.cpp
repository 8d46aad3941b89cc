#include "pe/dictionary/codes.hpp"

#include "core/overloaded.hpp"
#include "expr/values/format.hpp"
#include "pe/statements/answers.hpp"

namespace ampsim::pe {

std::string type_code(const Type& type) {
  switch (type.id) {
    case TypeId::ByteInt: return "I1";
    case TypeId::SmallInt: return "I2";
    case TypeId::BigInt: return "I8";
    case TypeId::Decimal: return "D";
    case TypeId::Number: return "N";
    case TypeId::Float: return "F";
    case TypeId::Char: return "CF";
    case TypeId::VarChar: return "CV";
    case TypeId::Byte: return "BF";
    case TypeId::VarByte: return "BV";
    case TypeId::Date: return "DA";
    case TypeId::Time: return type.with_time_zone ? "TZ" : "AT";
    case TypeId::Timestamp: return type.with_time_zone ? "SZ" : "TS";
    case TypeId::Interval: break;
    default: return "I";
  }
  const auto first = static_cast<size_t>(type.first_field);
  const auto last = static_cast<size_t>(type.last_field);
  constexpr std::string_view kSingleFields = "YRMODYHRMISC";
  constexpr std::string_view kInitials = "YMDHMS";
  if (first == last) return std::string(kSingleFields.substr(2 * first, 2));
  return {kInitials[first], kInitials[last]};
}

std::string kind_code(const CatalogObject& object) {
  const TablePointer table = object_as<Table>(object);
  if (!table) return object_as<View>(object) ? "V" : "M";
  if (table->join_index) return "I";
  return table->primary_index.empty() ? "O" : "T";
}

std::string format_of(const TableColumn& column) {
  return column.format.empty() ? expr::default_format(column.type) : column.format;
}

Value comment_of(const CatalogObject& object) {
  return std::visit(Overloaded{[](std::monostate) { return Value(); },
                               [](const auto& named) { return text_or_null(named->comment); }},
                    object);
}

Value created_at(const CatalogObject& object) {
  const int64_t time = std::visit(Overloaded{[](std::monostate) { return int64_t{0}; },
                                             [](const auto& named) { return named->created_at; }},
                                  object);
  return time == 0 ? Value() : Value::of_integer(time);
}

Value yes_or_no(bool holds) {
  return Value::of_text(holds ? "Y" : "N");
}

}  // namespace ampsim::pe
