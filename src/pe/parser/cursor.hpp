#pragma once

#include <initializer_list>

#include "core/error.hpp"
#include "pe/parser/lexer.hpp"
#include "pe/parser/syntax.hpp"

namespace ampsim::pe::parser {

// A position in the tokens of a request. A `phrase` is one or more keywords or symbols separated by
// single blanks, such as "PRIMARY INDEX (", and matches whole or not at all, in any letter case.
class Cursor {
 public:
  // Every later pass recurses as deeply as the parser did, with larger frames.
  static constexpr int kMaxNesting = 256;

  // `sql` must outlive the cursor. `first_line` is where it starts in its script.
  explicit Cursor(std::string_view sql, uint32_t first_line = 1);

  const Token& peek(size_t ahead = 0) const;
  const Token& next();
  bool at_end() const { return peek().kind == TokenKind::End; }

  bool at(std::string_view phrase, size_t ahead = 0) const;
  bool at_any(std::initializer_list<std::string_view> phrases, size_t ahead = 0) const;
  bool accept(std::string_view phrase);
  bool accept_any(std::initializer_list<std::string_view> phrases);
  void expect(std::string_view phrase);

  // A quoted name or a word that is not reserved. `what` reads like "a column name".
  bool at_name(size_t ahead = 0) const;
  std::string expect_name(std::string_view what);
  syntax::ObjectName expect_object_name(std::string_view what);
  // "(a, b)".
  std::vector<std::string> expect_name_list(std::string_view what);
  std::string expect_string(std::string_view what);
  // Unsigned; "1e6" counts.
  uint64_t expect_integer(std::string_view what);

  size_t position() const { return position_; }
  void rewind(size_t position) { position_ = position; }
  // The source from the token at `position` through the last one consumed.
  std::string_view text_since(size_t position) const;
  syntax::Span span_since(size_t position) const;

  // These add the line, the column and the source line with a marker under the next token.
  // Whatever follows the word PASSWORD is masked.
  [[noreturn]] void fail_expected(std::string_view what) const;
  [[noreturn]] void fail_here(ErrorCode code, std::string_view message) const;
  // "<feature> is not supported. <instead>"
  [[noreturn]] void refuse(std::string_view feature, std::string_view instead) const;

  // Held by each rule that can contain itself, so that no text exhausts the stack.
  class Nesting {
   public:
    explicit Nesting(Cursor& cursor);
    Nesting(const Nesting&) = delete;
    ~Nesting() { --cursor_.depth_; }

   private:
    Cursor& cursor_;
  };

 private:
  size_t match(std::string_view phrase, size_t ahead) const;
  std::string masked_source() const;
  std::string location() const;

  std::string_view sql_;
  uint32_t first_line_;
  std::vector<Token> tokens_;
  size_t position_ = 0;
  int depth_ = 0;
};

}  // namespace ampsim::pe::parser
