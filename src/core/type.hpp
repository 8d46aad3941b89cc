#pragma once

#include <cstdint>
#include <string>

namespace ampsim {

enum class TypeId : uint8_t {
  Boolean,  // The type of a condition; no column has it.
  ByteInt,
  SmallInt,
  Integer,
  BigInt,
  Decimal,
  Number,
  Float,
  Char,
  VarChar,
  Byte,
  VarByte,
  Date,
  Time,
  Timestamp,
  Interval,
};

// How values are held. Integer covers every exact type: DECIMAL and NUMBER scaled by 10^scale,
// DATE in days since 1970, TIME and TIMESTAMP in microseconds, INTERVAL in months or microseconds.
// Text is UTF-8 (raw bytes for BYTE); CHAR is held without its padding.
enum class Representation : uint8_t { Integer, Float, Text };

// Both character collations ignore trailing blanks.
enum class Collation : uint8_t { CaseBlind, CaseSpecific, Binary };

enum class TimeField : uint8_t { Year, Month, Day, Hour, Minute, Second };

inline constexpr int kMaxDecimalDigits = 38;
inline constexpr uint32_t kMaxTextLength = 64000;

struct Type {
  TypeId id = TypeId::Integer;
  uint8_t precision = 0;  // DECIMAL and NUMBER (0: undeclared); an interval's leading field.
  uint8_t scale = 0;      // Digits after the point, also those of seconds.
  uint32_t length = 0;    // Characters, or bytes for BYTE.
  bool unicode = false;
  bool case_specific = false;
  bool with_time_zone = false;
  TimeField first_field = TimeField::Year;
  TimeField last_field = TimeField::Year;

  static Type decimal(int precision, int scale) {
    return {TypeId::Decimal, static_cast<uint8_t>(precision), static_cast<uint8_t>(scale)};
  }
  static Type varchar(uint32_t length) { return {.id = TypeId::VarChar, .length = length}; }

  bool is_integer() const { return id >= TypeId::ByteInt && id <= TypeId::BigInt; }
  bool is_decimal() const { return id == TypeId::Decimal || id == TypeId::Number; }
  bool is_numeric() const { return id >= TypeId::ByteInt && id <= TypeId::Float; }
  bool is_character() const { return id == TypeId::Char || id == TypeId::VarChar; }
  bool is_binary() const { return id == TypeId::Byte || id == TypeId::VarByte; }
  bool is_variable_length() const { return id == TypeId::VarChar || id == TypeId::VarByte; }

  Representation representation() const;
  Collation collation() const;

  // Bytes in a row store's row. A variable-length value adds its actual length to this.
  uint32_t counted_width() const;

  // As SQL spells it: "DECIMAL(15,2)".
  std::string name() const;

  bool operator==(const Type&) const = default;
};

inline constexpr Type kBoolean{TypeId::Boolean};
inline constexpr Type kByteInt{TypeId::ByteInt};
inline constexpr Type kSmallInt{TypeId::SmallInt};
inline constexpr Type kInteger{TypeId::Integer};
inline constexpr Type kBigInt{TypeId::BigInt};
inline constexpr Type kFloat{TypeId::Float};
inline constexpr Type kDate{TypeId::Date};

}  // namespace ampsim
