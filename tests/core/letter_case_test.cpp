#include "core/letter_case.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "core/text.hpp"

namespace ampsim {
namespace {

// The first few keep their length in either case. The dotless i does not, and the last two are
// halves of a character, as a BYTE value may hold.
constexpr std::array kPieces{"a", "Z",  " ", "é", "Ж",    "ß",   "田",
                             "ḁ", "ａ", "𐐨", "ı", "\xC3", "\xA9"};
constexpr size_t kSteadyPieces = 10;
constexpr size_t kValidPieces = 11;

Vector random_text(size_t piece_count, std::mt19937& random) {
  TextPoolBuilder pool;
  for (int row = 0; row < 2000; ++row) {
    for (size_t left = random() % 6; left > 0; --left) pool.append(kPieces[random() % piece_count]);
    pool.end_entry();
  }
  return Vector::of_text(pool.finish());
}

TEST(LetterCase, KnowsCharactersOfEveryLength) {
  EXPECT_EQ(to_upper("aé ßжḁａ𐐨ı田"), "AÉ ßЖḀＡ𐐀I田");
  EXPECT_EQ(to_lower("AÉ ЖḀＡ𐐀Ⱥ田"), "aé жḁａ𐐨ⱥ田");
}

TEST(LetterCase, AColumnChangesAsItsRowsWould) {
  std::mt19937 random(1);
  for (const size_t piece_count : {kSteadyPieces, kValidPieces, kPieces.size()}) {
    const Vector text = random_text(piece_count, random);
    const TextReader rows(text);
    const TextReader upper(with_letter_case(text, LetterCase::Upper));
    const TextReader lower(with_letter_case(text, LetterCase::Lower));
    for (size_t row = 0; row < text.size(); ++row) {
      ASSERT_EQ(upper[row], to_upper(rows[row]));
      ASSERT_EQ(lower[row], to_lower(rows[row]));
    }
  }
}

TEST(LetterCase, CaseBlindOrderIsThatOfTheCapitals) {
  std::mt19937 random(2);
  const Vector text = random_text(kValidPieces, random);
  const TextReader rows(text);
  for (size_t row = 1; row < text.size(); ++row) {
    const std::string left = "shared start é" + std::string(rows[row - 1]);
    const std::string right = "shared start é" + std::string(rows[row]);
    const int expected = compare_text(to_upper(left), to_upper(right), Collation::CaseSpecific);
    ASSERT_EQ(compare_text(left, right, Collation::CaseBlind) <=> 0, expected <=> 0)
        << left << ", " << right;
  }
}

}  // namespace
}  // namespace ampsim
