#include "core/row_hash.hpp"

#include <gtest/gtest.h>

#include <array>

namespace ampsim {
namespace {

// Stored rows sit where these values put them.
TEST(RowHash, NeverChanges) {
  EXPECT_EQ(hash_integer(3) >> 32, 0xE7D92AE6U);
  EXPECT_EQ(hash_text("Teradata-like") >> 32, 0x60AA0C11U);
  EXPECT_EQ(hash_values(Vector(Buffer<double>(1, 2.5)))[0] >> 32, 0xFCB46879U);
  EXPECT_EQ(hash_values(Vector(Buffer<Int128>(1, Int128{1} << 100)))[0] >> 32, 0x28B37A2AU);
}

TEST(RowHash, IgnoresWidthCaseAndTrailingBlanks) {
  const Vector narrow(Buffer<int8_t>(1, -5));
  EXPECT_EQ(hash_values(narrow)[0], hash_values(narrow.in_layout(Layout::Int128))[0]);
  EXPECT_EQ(hash_text("Zürich am See  "), hash_text("zÜRICH AM SEE"));
  EXPECT_EQ(hash_text(" "), 0U);
}

TEST(RowHash, SpreadsRegularKeysEvenly) {
  constexpr uint32_t kAmps = 61;
  constexpr int kRowsEach = 4000;
  for (const int64_t stride : {1, 10, 1024, 1 << 20}) {
    std::array<int, kAmps> numbers{};
    std::array<int, kAmps> texts{};
    for (int64_t key = 0; key < int64_t{kAmps} * kRowsEach; ++key) {
      ++numbers[amp_of(hash_integer(key * stride) >> 32, kAmps)];
      ++texts[amp_of(hash_text("key " + std::to_string(key * stride)) >> 32, kAmps)];
    }
    EXPECT_LT(std::ranges::max(numbers), kRowsEach * 1.07) << stride;
    EXPECT_LT(std::ranges::max(texts), kRowsEach * 1.07) << stride;
  }
}

}  // namespace
}  // namespace ampsim
