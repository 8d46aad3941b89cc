#include "expr/functions/like_pattern.hpp"

#include <array>
#include <bit>

#include "core/error.hpp"
#include "core/kernel.hpp"
#include "core/letter_case.hpp"
#include "expr/values/character_set.hpp"

namespace ampsim::expr {
namespace {

// Stands for _ in a piece. UTF-8 never uses this byte.
constexpr char kAnyCharacter = '\xFF';
// Setting this bit makes letters of either case alike, and a few other pairs too. That is enough
// for finding candidates.
constexpr uint8_t kCaseBit = 0x20;
// Scanning all the bytes between the rows pays while at least one entry in this many is wanted.
constexpr size_t kEntriesPerScannedRow = 4;
constexpr size_t kScanWindow = 4096;

// Marks the places where the needle's first, middle and last bytes all stand.
AMPSIM_KERNEL void mark_candidates(const char* text, const char* needle, size_t length,
                                   uint8_t* __restrict marks, size_t count) {
  const auto fold = [](char byte) { return static_cast<uint8_t>(byte | kCaseBit); };
  const uint8_t first = fold(needle[0]);
  const uint8_t middle = fold(needle[length / 2]);
  const uint8_t last = fold(needle[length - 1]);
  for (size_t at = 0; at < count; ++at) {
    const uint8_t differences = (fold(text[at]) ^ first) | (fold(text[at + length / 2]) ^ middle) |
                                (fold(text[at + length - 1]) ^ last);
    marks[at] = differences == 0;
  }
}

// A word with the top bit set in each byte that may be `wanted`.
uint64_t bytes_like(const char* text, char wanted) {
  constexpr uint64_t kEachByte = 0x0101010101010101ULL;
  uint64_t word = 0;
  std::memcpy(&word, text, sizeof word);
  word = (word | kCaseBit * kEachByte) ^ (static_cast<uint8_t>(wanted | kCaseBit) * kEachByte);
  return (word - kEachByte) & ~word & (0x80 * kEachByte);
}

std::string_view longest_plain_run(std::string_view piece) {
  std::string_view longest;
  while (!piece.empty()) {
    const std::string_view run = piece.substr(0, piece.find(kAnyCharacter));
    if (run.size() > longest.size()) longest = run;
    piece.remove_prefix(std::min(run.size() + 1, piece.size()));
  }
  return longest;
}

}  // namespace

LikePattern::LikePattern(std::string_view pattern, std::optional<std::string_view> escape,
                         bool case_blind)
    : case_blind_(case_blind), pieces_(1) {
  if (escape && count_characters(*escape) != 1) {
    fail(ErrorCode::BadArgument, "The ESCAPE of LIKE must be one character, not '{}'.", *escape);
  }
  for (std::string_view rest = pattern; !rest.empty();) {
    std::string_view character = take_character(rest);
    if (character == escape) {
      character = rest.empty() ? rest : take_character(rest);
      if (character != "%" && character != "_" && character != escape) {
        fail(ErrorCode::BadArgument, "In the LIKE pattern '{}', only %, _ or {} may follow {}.",
             pattern, *escape, *escape);
      }
    } else if (character == "%") {
      pieces_.emplace_back();
      continue;
    } else if (character == "_") {
      pieces_.back() += kAnyCharacter;
      continue;
    }
    pieces_.back() += character;
  }
  for (std::string& piece : pieces_) {
    if (case_blind) piece = to_upper(piece);
  }
  for (size_t index = 1; index + 1 < pieces_.size(); ++index) {
    const std::string_view run = longest_plain_run(pieces_[index]);
    if (run.size() > needle_.size()) needle_ = run;
  }
}

size_t LikePattern::match_at(std::string_view text, size_t position, std::string_view piece) const {
  for (const char wanted : piece) {
    if (position == text.size()) return kNowhere;
    if (wanted == kAnyCharacter) {
      std::string_view rest = text.substr(position);
      position += take_character(rest).size();
    } else if ((case_blind_ ? ascii_upper(text[position]) : text[position]) == wanted) {
      ++position;
    } else {
      return kNowhere;
    }
  }
  return position;
}

size_t LikePattern::find(std::string_view text, size_t position, std::string_view piece) const {
  if (piece.empty()) return position;
  if (std::endian::native == std::endian::little && piece.find(kAnyCharacter) == kNowhere) {
    // Eight places at a time, by the piece's first and last bytes.
    for (; position + piece.size() + 7 <= text.size(); position += 8) {
      uint64_t candidates = bytes_like(&text[position], piece.front()) &
                            bytes_like(&text[position + piece.size() - 1], piece.back());
      for (; candidates != 0; candidates &= candidates - 1) {
        const size_t end = match_at(text, position + std::countr_zero(candidates) / 8, piece);
        if (end != kNowhere) return end;
      }
    }
  }
  for (; position + piece.size() <= text.size(); ++position) {
    if (continues_character(text[position])) continue;
    if (const size_t end = match_at(text, position, piece); end != kNowhere) return end;
  }
  return kNowhere;
}

bool LikePattern::matches_folded(std::string_view text) const {
  size_t position = match_at(text, 0, pieces_.front());
  if (pieces_.size() == 1) return position == text.size();
  for (size_t index = 1; index + 1 < pieces_.size() && position != kNowhere; ++index) {
    position = find(text, position, pieces_[index]);
  }
  if (position == kNowhere) return false;
  const std::string& suffix = pieces_.back();
  size_t start = text.size();
  for (size_t wanted = count_characters(suffix); wanted > 0;) {
    if (start == position) return false;
    wanted -= !continues_character(text[--start]);
  }
  return match_at(text, start, suffix) == text.size();
}

bool LikePattern::matches(std::string_view text) const {
  if (case_blind_ && !is_ascii(text)) return matches_folded(to_upper(text));
  return matches_folded(text);
}

// Searches the entries' bytes as one string, and looks closer only at entries with a candidate.
Flags LikePattern::scan_entries(const TextPool& pool, size_t first, size_t count) const {
  Flags matched(count, 0);
  const uint32_t* offsets = pool.offsets().data() + first;
  std::array<uint8_t, kScanWindow> marks;
  size_t entry = 0;
  for (size_t start = offsets[0]; start + needle_.size() <= offsets[count];) {
    const size_t places = std::min(kScanWindow, offsets[count] - start - needle_.size() + 1);
    mark_candidates(pool.bytes().data() + start, needle_.data(), needle_.size(), marks.data(),
                    places);
    size_t next = 0;
    while (next < places) {
      const auto* mark = static_cast<const uint8_t*>(std::memchr(&marks[next], 1, places - next));
      if (mark == nullptr) break;
      const size_t place = start + (mark - marks.data());
      while (offsets[entry + 1] <= place) ++entry;
      matched[entry] = matches_folded(pool[first + entry]);
      next = offsets[entry + 1] - start;
    }
    start += std::max(next, places);
  }
  return matched;
}

Flags LikePattern::matches(const Vector& given) const {
  const bool needs_capitals = case_blind_ && !given.pool()->is_ascii();
  const Vector text = needs_capitals ? with_letter_case(given, LetterCase::Upper) : given;
  const TextPool& pool = *text.pool();
  const size_t rows = text.size();
  const Buffer<int32_t> codes = text.elements<int32_t>();
  const Range used = Vector(codes).with_tight_range().range();
  const auto entries = static_cast<size_t>(used.max - used.min + 1);
  Flags flags(rows);
  if (rows > 0 && !needle_.empty() && entries <= kEntriesPerScannedRow * rows) {
    const Flags matched = scan_entries(pool, used.min, entries);
    for (size_t row = 0; row < rows; ++row) flags[row] = matched[codes[row] - used.min];
  } else {
    for (size_t row = 0; row < rows; ++row) flags[row] = matches_folded(pool[codes[row]]);
  }
  return flags;
}

}  // namespace ampsim::expr
