#include <bit>

#include "core/text.hpp"
#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"
#include "expr/values/parse.hpp"
#include "expr/values/print.hpp"

// Bytes, and the bits of integers and bytes.
namespace ampsim::expr {
namespace {

constexpr Type kLongestBytes{.id = TypeId::VarByte, .length = kMaxTextLength};

int bits_in(const Type& integer) {
  return 8 * static_cast<int>(integer.counted_width());
}

uint64_t low_bits(int64_t number, const Type& type) {
  return static_cast<uint64_t>(number) & (UINT64_MAX >> (64 - bits_in(type)));
}

int64_t with_sign_extended(uint64_t bits, const Type& type) {
  const int spare = 64 - bits_in(type);
  return static_cast<int64_t>(bits << spare) >> spare;
}

int64_t checked_bit(int64_t bit, int64_t bits) {
  if (bit < 0 || bit >= bits)
    fail(ErrorCode::BadArgument, "There is no bit {} among {}.", bit, bits);
  return bit;
}

Expression type_bitwise(Expression call) {
  call.type = common_type(call.arguments);
  return call;
}

template <bool kLeft>
Vector shift(const Call& call) {
  return map_rows(call, [&](int64_t number, int64_t places) {
    if (places < 0) fail(ErrorCode::BadArgument, "Bits cannot be shifted by {} places.", places);
    const uint64_t bits = low_bits(number, call.type);
    return places >= 64 ? 0
                        : with_sign_extended(kLeft ? bits << places : bits >> places, call.type);
  });
}

Expression type_get_bit(Expression call) {
  if (!call.arguments[0].type.is_binary()) convert_argument(call, 0, Takes::Integer);
  return typed(std::move(call), kByteInt);
}

// Bit 0 is the lowest of the last byte.
Vector get_bit(const Call& call) {
  if (call.arguments[0].is_text()) {
    return map_rows(call, [](Text bytes, int64_t bit) {
      checked_bit(bit, 8 * static_cast<int64_t>(bytes.size()));
      return (bytes[bytes.size() - 1 - bit / 8] >> (bit % 8)) & 1;
    });
  }
  return map_rows(call, [bits = bits_in(call.argument_types[0])](int64_t number, int64_t bit) {
    return (number >> checked_bit(bit, bits)) & 1;
  });
}

Vector set_bit(const Call& call) {
  return map_rows(call, [&](int64_t number, int64_t bit, std::optional<int64_t> state) {
    const uint64_t mask = uint64_t{1} << checked_bit(bit, bits_in(call.type));
    return with_sign_extended(state == 0 ? number & ~mask : number | mask, call.type);
  });
}

Vector count_set(const Call& call) {
  const Type& type = call.argument_types[0];
  return map_rows(call, [&](int64_t number, std::optional<int64_t> state) {
    return std::popcount(low_bits(state == 0 ? ~number : number, type));
  });
}

std::string big_endian(int64_t number, size_t count) {
  std::string bytes(count, '\0');
  for (; count > 0; number >>= 8) bytes[--count] = static_cast<char>(number);
  return bytes;
}

Expression type_to_byte(Expression call) {
  call.type = {.id = TypeId::VarByte, .length = call.arguments[0].type.counted_width()};
  return call;
}

Vector to_byte(const Call& call) {
  return map_rows(call, [&](int64_t number) { return big_endian(number, call.type.length); });
}

enum class Encoding : uint8_t { Hex, Decimal, Ascii };

Encoding encoding_named(Text name) {
  if (same_name(name, "base16")) return Encoding::Hex;
  if (same_name(name, "base10")) return Encoding::Decimal;
  if (same_name(name, "ascii")) return Encoding::Ascii;
  fail(ErrorCode::NotSupported, "The encoding '{}' is not supported: use base16, base10 or ascii.",
       name);
}

Text checked_ascii(Text text) {
  if (!is_ascii(text))
    fail(ErrorCode::Untranslatable, "Untranslatable character: a byte is not ASCII.");
  return text;
}

// Numbers are in two's complement, in as few bytes as hold their sign.
std::string to_bytes(Text text, Text encoding) {
  switch (encoding_named(encoding)) {
    case Encoding::Hex:
      return parse_value((text.size() % 2 == 0 ? "" : "0") + std::string(text), kLongestBytes)
          .text();
    case Encoding::Ascii: return std::string(checked_ascii(text));
    default: {
      const auto number = static_cast<int64_t>(parse_value(text, kBigInt).integer());
      return big_endian(
          number, std::bit_width(static_cast<uint64_t>(number < 0 ? ~number : number)) / 8 + 1);
    }
  }
}

std::string from_bytes(Text bytes, Text encoding) {
  switch (encoding_named(encoding)) {
    case Encoding::Hex: return print_value(Value::of_text(std::string(bytes)), kLongestBytes);
    case Encoding::Ascii: return std::string(checked_ascii(bytes));
    default: {
      if (bytes.size() > sizeof(int64_t))
        fail(ErrorCode::NotSupported, "FROM_BYTES reads at most 8 bytes as base10.");
      int64_t number = !bytes.empty() && (bytes.front() & 0x80) != 0 ? -1 : 0;
      for (const char byte : bytes) number = number << 8 | static_cast<uint8_t>(byte);
      return std::to_string(number);
    }
  }
}

Expression type_to_bytes(Expression call) {
  // As base10, '1E18' takes 8 bytes.
  call.type = {.id = TypeId::VarByte, .length = std::max(call.arguments[0].type.length, 8U)};
  return call;
}

Expression type_from_bytes(Expression call) {
  const uint64_t length = 3 * call.arguments[0].type.length + 1;
  return typed_as_text(std::move(call), length);
}

}  // namespace

std::vector<Function> byte_functions() {
  const Parameter integer = Takes::Integer;
  return {
      {"bytes byte", {Takes::Bytes}, returns(kInteger), per_row([](Text bytes) {
         return static_cast<int>(bytes.size());
       })},
      {"bitand", {integer, integer}, type_bitwise, per_row([](int64_t left, int64_t right) {
         return left & right;
       })},
      {"bitor", {integer, integer}, type_bitwise, per_row([](int64_t left, int64_t right) {
         return left | right;
       })},
      {"bitxor", {integer, integer}, type_bitwise, per_row([](int64_t left, int64_t right) {
         return left ^ right;
       })},
      {"bitnot", {integer}, like_first, per_row([](int64_t number) { return ~number; })},
      {"shiftleft", {integer, integer}, like_first, shift<true>, kCanFail},
      {"shiftright", {integer, integer}, like_first, shift<false>, kCanFail},
      {"getbit", {Takes::Any, integer}, type_get_bit, get_bit, kCanFail},
      {"setbit", {integer, integer, optional(Takes::Integer)}, like_first, set_bit, kCanFail},
      {"countset", {integer, optional(Takes::Integer)}, returns(kInteger), count_set},
      {"to_byte", {integer}, type_to_byte, to_byte},
      {"to_bytes",
       {Takes::UnpaddedText, Takes::UnpaddedText},
       type_to_bytes,
       per_row<to_bytes>(),
       kCanFail},
      {"from_bytes",
       {Takes::Bytes, Takes::UnpaddedText},
       type_from_bytes,
       per_row<from_bytes>(),
       kCanFail},
  };
}

}  // namespace ampsim::expr
