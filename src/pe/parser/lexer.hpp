#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ampsim::pe::parser {

enum class TokenKind : uint8_t {
  Word,        // A keyword or a bare name, as written.
  QuotedName,  // Without its quotes.
  Number,
  String,   // Without its quotes; '41'XC and U&'\0041' are decoded.
  Bytes,    // '0A'XB, decoded.
  Symbol,   // An operator or a punctuation mark.
  Invalid,  // Its text says what is wrong. Nothing but End follows it.
  End,
};

struct Token {
  TokenKind kind = TokenKind::End;
  std::string text;
  // Byte offsets in the source.
  size_t begin = 0;
  size_t end = 0;
};

// Past this many an Invalid token stands for the rest, which bounds the memory that a text takes.
inline constexpr size_t kMaxTokens = 2'000'000;

// Drops white space and comments. The last token is End. Never throws.
std::vector<Token> tokenize(std::string_view sql);

// With blanks for the bytes above 127 in comments that are not UTF-8. Such a comment is harmless in
// itself, but becomes part of a view's text or a column's name.
std::string with_valid_comments(std::string_view sql);

// Can the word be a name only in double quotes?
bool is_reserved(std::string_view word);

}  // namespace ampsim::pe::parser
