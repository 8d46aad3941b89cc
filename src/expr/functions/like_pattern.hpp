#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/vector.hpp"

namespace ampsim::expr {

class LikePattern {
 public:
  // Fails if the escape is not one character, or stands before anything but %, _ or itself.
  LikePattern(std::string_view pattern, std::optional<std::string_view> escape, bool case_blind);

  bool matches(std::string_view text) const;
  // Pays no heed to NULLs.
  Flags matches(const Vector& given) const;

 private:
  static constexpr size_t kNowhere = std::string_view::npos;

  bool matches_folded(std::string_view text) const;
  // Where the piece ends if it stands at `position`, or at its first place from there on.
  size_t match_at(std::string_view text, size_t position, std::string_view piece) const;
  size_t find(std::string_view text, size_t position, std::string_view piece) const;
  Flags scan_entries(const TextPool& pool, size_t first, size_t count) const;

  bool case_blind_;
  // The text between the % signs, in upper case if that does not count.
  std::vector<std::string> pieces_;
  // The longest run of plain characters in a piece that floats between two % signs.
  std::string needle_;
};

}  // namespace ampsim::expr
