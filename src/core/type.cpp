#include "core/type.hpp"

#include <fmt/core.h>

#include <array>

namespace ampsim {
namespace {

uint32_t decimal_width(int precision) {
  if (precision == 0 || precision > 18) return 16;
  if (precision > 9) return 8;
  if (precision > 4) return 4;
  return precision > 2 ? 2 : 1;
}

uint32_t interval_width(const Type& type) {
  const int fields = static_cast<int>(type.last_field) - static_cast<int>(type.first_field) + 1;
  return 2 * fields + (type.last_field == TimeField::Second ? 4 : 0);
}

std::string interval_name(const Type& type) {
  static constexpr std::array kFields{"YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND"};
  if (type.first_field == TimeField::Second) {
    return fmt::format("INTERVAL SECOND({},{})", type.precision, type.scale);
  }
  std::string name =
      fmt::format("INTERVAL {}({})", kFields[static_cast<int>(type.first_field)], type.precision);
  if (type.last_field != type.first_field) {
    name += fmt::format(" TO {}", kFields[static_cast<int>(type.last_field)]);
  }
  if (type.last_field == TimeField::Second) name += fmt::format("({})", type.scale);
  return name;
}

}  // namespace

Representation Type::representation() const {
  if (is_character() || is_binary()) return Representation::Text;
  return id == TypeId::Float ? Representation::Float : Representation::Integer;
}

Collation Type::collation() const {
  if (!is_character()) return Collation::Binary;
  return case_specific ? Collation::CaseSpecific : Collation::CaseBlind;
}

uint32_t Type::counted_width() const {
  const uint32_t zone = with_time_zone ? 2 : 0;
  switch (id) {
    case TypeId::Boolean:
    case TypeId::ByteInt: return 1;
    case TypeId::SmallInt:
    case TypeId::VarChar:
    case TypeId::VarByte: return 2;
    case TypeId::Integer:
    case TypeId::Date: return 4;
    case TypeId::BigInt:
    case TypeId::Float: return 8;
    case TypeId::Decimal:
    case TypeId::Number: return decimal_width(precision);
    case TypeId::Char: return unicode ? 2 * length : length;
    case TypeId::Byte: return length;
    case TypeId::Time: return 6 + zone;
    case TypeId::Timestamp: return 10 + zone;
    case TypeId::Interval: return interval_width(*this);
  }
  return 0;
}

std::string Type::name() const {
  const char* zone = with_time_zone ? " WITH TIME ZONE" : "";
  switch (id) {
    case TypeId::Boolean: return "BOOLEAN";
    case TypeId::ByteInt: return "BYTEINT";
    case TypeId::SmallInt: return "SMALLINT";
    case TypeId::Integer: return "INTEGER";
    case TypeId::BigInt: return "BIGINT";
    case TypeId::Decimal: return fmt::format("DECIMAL({},{})", precision, scale);
    case TypeId::Number:
      return precision == 0 ? "NUMBER" : fmt::format("NUMBER({},{})", precision, scale);
    case TypeId::Float: return "FLOAT";
    case TypeId::Char: return fmt::format("CHAR({})", length);
    case TypeId::VarChar: return fmt::format("VARCHAR({})", length);
    case TypeId::Byte: return fmt::format("BYTE({})", length);
    case TypeId::VarByte: return fmt::format("VARBYTE({})", length);
    case TypeId::Date: return "DATE";
    case TypeId::Time: return fmt::format("TIME({}){}", scale, zone);
    case TypeId::Timestamp: return fmt::format("TIMESTAMP({}){}", scale, zone);
    case TypeId::Interval: return interval_name(*this);
  }
  return {};
}

}  // namespace ampsim
