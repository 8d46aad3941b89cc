#include <array>

#include "core/text.hpp"
#include "expr/values/calendar.hpp"
#include "expr/values/limits.hpp"
#include "pe/parser/rules.hpp"

namespace ampsim::pe::parser {
namespace {

using expr::kMaxSecondDigits;

constexpr uint8_t kMaxIntervalDigits = 4;

struct TypeName {
  std::string_view phrase;
  TypeId id;
};

// A phrase comes before any shorter one that starts it.
constexpr auto kTypeNames = std::to_array<TypeName>({
    {"BYTEINT", TypeId::ByteInt},
    {"SMALLINT", TypeId::SmallInt},
    {"INTEGER", TypeId::Integer},
    {"INT", TypeId::Integer},
    {"BIGINT", TypeId::BigInt},
    {"DECIMAL", TypeId::Decimal},
    {"DEC", TypeId::Decimal},
    {"NUMERIC", TypeId::Decimal},
    {"NUMBER", TypeId::Number},
    {"FLOAT", TypeId::Float},
    {"REAL", TypeId::Float},
    {"DOUBLE PRECISION", TypeId::Float},
    {"CHARACTER VARYING", TypeId::VarChar},
    {"CHAR VARYING", TypeId::VarChar},
    {"VARCHAR", TypeId::VarChar},
    {"CHARACTER", TypeId::Char},
    {"CHAR", TypeId::Char},
    {"BYTE", TypeId::Byte},
    {"VARBYTE", TypeId::VarByte},
    {"DATE", TypeId::Date},
    {"TIME", TypeId::Time},
    {"TIMESTAMP", TypeId::Timestamp},
    {"INTERVAL", TypeId::Interval},
});

struct RefusedType {
  std::string_view phrase;
  std::string_view instead;
};

constexpr auto kRefusedTypes = std::to_array<RefusedType>({
    {"PERIOD", "Keep the start and the end in two columns."},
    {"CLOB", "Use VARCHAR, which holds up to 64,000 characters."},
    {"CHARACTER LARGE OBJECT", "Use VARCHAR, which holds up to 64,000 characters."},
    {"BLOB", "Use VARBYTE, which holds up to 64,000 bytes."},
    {"BINARY LARGE OBJECT", "Use VARBYTE, which holds up to 64,000 bytes."},
    {"JSON", "Keep the text in a VARCHAR, or its fields in columns."},
    {"XML", "Keep the text in a VARCHAR, or its fields in columns."},
    {"DATASET", "Keep its fields in columns."},
    {"ST_GEOMETRY", "Keep geospatial coordinates in FLOAT columns."},
    {"MBR", "Keep geospatial coordinates in FLOAT columns."},
    {"ARRAY", "Keep the elements in rows of a table."},
    {"VARRAY", "Keep the elements in rows of a table."},
    {"GRAPHIC", "Use CHAR with CHARACTER SET UNICODE."},
    {"VARGRAPHIC", "Use VARCHAR with CHARACTER SET UNICODE."},
});

constexpr std::array<std::string_view, 6> kTimeFields = {"YEAR", "MONTH",  "DAY",
                                                         "HOUR", "MINUTE", "SECOND"};

uint32_t parse_size(Cursor& cursor, std::string_view what, uint32_t least, uint32_t most) {
  const size_t start = cursor.position();
  const uint64_t size = cursor.expect_integer(what);
  if (size < least || size > most) {
    cursor.rewind(start);
    cursor.fail_expected(fmt::format("{} from {} to {}", what, least, most));
  }
  return static_cast<uint32_t>(size);
}

uint32_t parse_optional_size(Cursor& cursor, std::string_view what, uint32_t least, uint32_t most,
                             uint32_t otherwise) {
  if (!cursor.at("(") || cursor.peek(1).kind != TokenKind::Number) return otherwise;
  cursor.next();
  const uint32_t size = parse_size(cursor, what, least, most);
  cursor.expect(")");
  return size;
}

uint8_t parse_second_digits(Cursor& cursor) {
  return parse_optional_size(cursor, "a precision", 0, kMaxSecondDigits, kMaxSecondDigits);
}

void parse_digits(Cursor& cursor, Type& type) {
  type = type.id == TypeId::Decimal ? Type::decimal(5, 0) : expr::kNumber;
  if (!cursor.at("(") || cursor.accept("( * )")) return;
  cursor.next();
  type.scale = 0;
  const bool any_precision = type.id == TypeId::Number && cursor.accept("*");
  type.precision =
      any_precision ? kMaxDecimalDigits : parse_size(cursor, "a precision", 1, kMaxDecimalDigits);
  if (cursor.accept(",")) type.scale = parse_size(cursor, "a scale", 0, type.precision);
  cursor.expect(")");
}

void parse_parameters(Cursor& cursor, Type& type) {
  if (type.is_decimal()) {
    parse_digits(cursor, type);
  } else if (type.id == TypeId::Float) {
    parse_optional_size(cursor, "a precision", 1, 54, 0);
  } else if (type.is_character() || type.is_binary()) {
    if (type.is_variable_length() && !cursor.at("(")) cursor.fail_expected("'(' and a length");
    type.length = parse_optional_size(cursor, "a length", 1, kMaxTextLength, 1);
  } else if (type.id == TypeId::Time || type.id == TypeId::Timestamp) {
    type.scale = parse_second_digits(cursor);
    type.with_time_zone = cursor.accept("WITH TIME ZONE");
  } else if (type.id == TypeId::Interval) {
    type = parse_interval_qualifier(cursor);
  }
}

TimeField parse_time_field(Cursor& cursor) {
  for (size_t field = 0; field < kTimeFields.size(); ++field) {
    if (cursor.accept(kTimeFields[field])) return static_cast<TimeField>(field);
  }
  cursor.fail_expected("YEAR, MONTH, DAY, HOUR, MINUTE or SECOND");
}

bool parse_is_unicode(Cursor& cursor) {
  if (cursor.at_any({"KANJISJIS", "KANJI1", "GRAPHIC"})) {
    cursor.refuse("The character set " + to_upper(cursor.peek().text), "Use UNICODE.");
  }
  if (cursor.accept("LATIN")) return false;
  if (!cursor.accept("UNICODE")) cursor.fail_expected("LATIN or UNICODE");
  return true;
}

}  // namespace

bool at_time_field(const Cursor& cursor) {
  for (const std::string_view field : kTimeFields) {
    if (cursor.at(field)) return true;
  }
  return false;
}

Type parse_interval_qualifier(Cursor& cursor) {
  Type type{.id = TypeId::Interval, .precision = 2};
  type.first_field = type.last_field = parse_time_field(cursor);
  if (type.first_field == TimeField::Second) type.scale = kMaxSecondDigits;
  if (cursor.at("(") && cursor.peek(1).kind == TokenKind::Number) {
    cursor.next();
    type.precision = parse_size(cursor, "a precision", 1, kMaxIntervalDigits);
    if (type.first_field == TimeField::Second && cursor.accept(",")) {
      type.scale = parse_size(cursor, "a precision", 0, kMaxSecondDigits);
    }
    cursor.expect(")");
  }
  if (!cursor.accept("TO")) return type;

  const size_t start = cursor.position();
  type.last_field = parse_time_field(cursor);
  if (type.last_field <= type.first_field ||
      (type.first_field < TimeField::Day && type.last_field >= TimeField::Day)) {
    cursor.rewind(start);
    cursor.fail_expected("a smaller field: MONTH after YEAR, or a time field after DAY");
  }
  if (type.last_field == TimeField::Second) type.scale = parse_second_digits(cursor);
  return type;
}

bool at_type(const Cursor& cursor, size_t ahead) {
  if (cursor.at_any({"CHARACTER SET", "CHAR SET"}, ahead)) return false;
  for (const TypeName& name : kTypeNames) {
    if (cursor.at(name.phrase, ahead)) return true;
  }
  for (const RefusedType& refused : kRefusedTypes) {
    if (cursor.at(refused.phrase, ahead)) return true;
  }
  return cursor.at_any({"LONG VARCHAR", "TEXT"}, ahead);
}

Type parse_type(Cursor& cursor) {
  cursor.accept("SYSUDTLIB .");
  for (const RefusedType& refused : kRefusedTypes) {
    if (cursor.at(refused.phrase)) {
      cursor.refuse(fmt::format("The type {}", refused.phrase), refused.instead);
    }
  }
  if (cursor.accept_any({"LONG VARCHAR", "TEXT"})) return Type::varchar(kMaxTextLength);
  for (const TypeName& name : kTypeNames) {
    if (!cursor.accept(name.phrase)) continue;
    Type type{name.id};
    parse_parameters(cursor, type);
    return type;
  }
  cursor.fail_expected("a data type");
}

bool accept_type_attribute(Cursor& cursor, syntax::TypeDescription& description) {
  if (cursor.accept_any({"CHARACTER SET", "CHAR SET"})) {
    description.unicode = parse_is_unicode(cursor);
  } else if (cursor.accept_any({"CASESPECIFIC", "CS"})) {
    description.case_specific = true;
  } else if (cursor.accept_any({"NOT CASESPECIFIC", "NOT CS"})) {
    description.case_specific = false;
  } else if (cursor.accept_any({"UPPERCASE", "UC"})) {
    description.uppercase = true;
  } else if (cursor.accept("FORMAT")) {
    description.format = cursor.expect_string("a format in quotes");
  } else if (cursor.accept("TITLE")) {
    description.title = cursor.expect_string("a title in quotes");
  } else if (cursor.accept("NAMED")) {
    description.named = cursor.expect_name("a name");
  } else {
    return false;
  }
  return true;
}

// "x (DATE)" and "f(DATE '2024-01-31')" start alike, as do "x (CHAR(3))" and "f(CHAR(x))".
bool at_conversion(const Cursor& cursor, size_t ahead) {
  const TokenKind second = cursor.peek(ahead + 1).kind;
  if (cursor.at_any({"FORMAT", "TITLE"}, ahead)) return second == TokenKind::String;
  if (cursor.at("NAMED", ahead)) return cursor.at_name(ahead + 1);
  if (cursor.at_any({"NOT CS", "NOT CASESPECIFIC", "CHARACTER SET", "CHAR SET"}, ahead))
    return true;
  if (!at_type(cursor, ahead) && !cursor.at_any({"CS", "CASESPECIFIC", "UC", "UPPERCASE"}, ahead)) {
    return false;
  }
  if (cursor.at("(", ahead + 1)) {
    return cursor.peek(ahead + 2).kind == TokenKind::Number || cursor.at("*", ahead + 2);
  }
  return cursor.at_any({")", ",", "PRECISION", "VARCHAR", "VARYING", "LARGE", "WITH TIME", "FORMAT",
                        "TITLE", "NAMED", "CHARACTER", "CHAR", "NOT CS", "NOT CASESPECIFIC", "CS",
                        "CASESPECIFIC", "UC", "UPPERCASE"},
                       ahead + 1) ||
         (cursor.at("INTERVAL", ahead) && second == TokenKind::Word);
}

syntax::TypeDescription parse_conversion(Cursor& cursor) {
  syntax::TypeDescription description;
  do {
    if (accept_type_attribute(cursor, description)) continue;
    if (description.type) cursor.fail_expected("')'");
    description.type = parse_type(cursor);
  } while (cursor.accept(",") || !cursor.at(")"));
  return description;
}

}  // namespace ampsim::pe::parser
