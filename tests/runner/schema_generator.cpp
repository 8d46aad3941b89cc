#include "schema_generator.hpp"

#include <fmt/core.h>

#include "dialects.hpp"

namespace ampsim::tests {
namespace {

using fmt::format;

// Between them they invite every access path and join method.
const std::vector<std::string> kDesigns{
    "PRIMARY INDEX (k)",
    "PRIMARY INDEX (k) INDEX (b)",
    "PRIMARY INDEX (a)",
    "PRIMARY INDEX (s, b)",
    "NO PRIMARY INDEX",
    "PRIMARY INDEX (k) PARTITION BY RANGE_N(a BETWEEN 0 AND 6 EACH 1, NO RANGE, UNKNOWN)",
    "PRIMARY INDEX (k) PARTITION BY RANGE_N(a BETWEEN 0 AND 6 EACH 1, NO RANGE, UNKNOWN)",
    ("PRIMARY INDEX (k) PARTITION BY (RANGE_N(a BETWEEN 1 AND 6 EACH 2, NO RANGE OR UNKNOWN), "
     "CASE_N(b < 0, b = 1, NO CASE, UNKNOWN))"),
};
const std::vector<std::string> kUniqueDesigns{"UNIQUE PRIMARY INDEX (k)",
                                              "PRIMARY INDEX (a) UNIQUE INDEX (k)"};

constexpr size_t kTableCount = 7;
// Large enough for several batches on one AMP, which is what makes an operator split its work.
constexpr size_t kLargeTableRows = 2500;

class TableGenerator {
 public:
  TableGenerator(Dice& dice, std::string name, bool is_large)
      : dice_(dice),
        name_(std::move(name)),
        rows_(is_large         ? kLargeTableRows + dice.below(2 * kLargeTableRows)
              : dice.one_in(6) ? dice.below(3)
                               : 5 + dice.below(30)),
        is_unique_(dice.one_in(4)),
        key_has_nulls_(!is_unique_ && !dice.one_in(4)) {}

  void add_to(Schema& schema) {
    schema.tables.push_back(name_);
    schema.statements.push_back(definition());
    // A second insert makes a second segment.
    const size_t first_part = dice_.one_in(2) ? rows_ : dice_.below(rows_ + 1);
    const std::string row = row_of_i();
    if (first_part > 0) schema.statements.push_back(insert(row, 1, first_part));
    if (first_part < rows_) schema.statements.push_back(insert(row, first_part + 1, rows_));
    if (dice_.one_in(2)) {
      schema.statements.push_back(
          either("COLLECT STATISTICS COLUMN (k), COLUMN (a), COLUMN (s) ON " + name_, ""));
    }
  }

 private:
  std::string definition() {
    const auto integer = [&] { return dice_.any_of({"INTEGER", "INTEGER", "BIGINT"}); };
    return format("CREATE {} TABLE {} (k {}{}, a {}, b {}, s VARCHAR(12)) {}",
                  either(is_unique_ && dice_.one_in(2) ? "SET" : "MULTISET", ""), name_, integer(),
                  key_has_nulls_ ? "" : " NOT NULL", integer(), integer(),
                  either(dice_.any_of(is_unique_ ? kUniqueDesigns : kDesigns), ""));
  }

  std::string insert(const std::string& row, size_t first, size_t last) const {
    const std::string numbers = either(
        format("SERIES({}, {})", first, last),
        format("(WITH RECURSIVE c (i) AS (SELECT {} UNION ALL SELECT i + 1 FROM c WHERE i < {}) "
               "SELECT i FROM c)",
               first, last));
    return format("INSERT INTO {} SELECT {} FROM {} AS n", name_, row, numbers);
  }

  // Half of all a are one value. Zero is common since it hashes as NULL does.
  std::string row_of_i() {
    const std::string spread = scattered(std::max<size_t>(rows_, 20));
    const std::string key = is_unique_        ? "i - 1"
                            : dice_.one_in(3) ? sometimes("7", 8, spread)
                                              : spread;
    return format("{}, {}, {}, {}", key_has_nulls_ ? or_null(key) : key,
                  or_null(sometimes("3", 2, scattered(8))),
                  or_null(scattered(std::max<size_t>(rows_ / 4, 7)) + " - 2"), or_null(text()));
  }

  // Text is case-blind here and not in SQLite, which therefore gets no capitals.
  std::string text() {
    std::string word = format(
        "CASE {} WHEN 0 THEN 'ash' WHEN 1 THEN 'birch' WHEN 2 THEN 'beech' WHEN 3 THEN 'oak' "
        "WHEN 4 THEN 'b' ELSE '' END",
        scattered(6));
    if (rows_ >= kLargeTableRows && dice_.one_in(2)) word += format(" || TRIM({})", scattered(999));
    return either(sometimes(format("UPPER({})", word), 4, word), word);
  }

  std::string or_null(const std::string& value) {
    return sometimes("NULL", dice_.one_in(8) ? 2 : 6, value);
  }

  std::string sometimes(const std::string& rare, size_t one_in, const std::string& usual) {
    return format("CASE WHEN {} = 0 THEN {} ELSE {} END", scattered(one_in), rare, usual);
  }

  // A function of i that looks random, from 0 to below `count`.
  std::string scattered(size_t count) {
    return format("((i * i * {1} + i * {2} + {3}) {0} 100003 {0} {4})", either("MOD", "%"),
                  1 + dice_.below(9999), dice_.below(99999), dice_.below(99999), count);
  }

  Dice& dice_;
  std::string name_;
  size_t rows_;
  bool is_unique_;
  bool key_has_nulls_;
};

}  // namespace

Schema generate_schema(Dice& dice) {
  Schema schema;
  const size_t large_tables = dice.one_in(6) ? 2 : 0;
  for (size_t table = 0; table < kTableCount; ++table) {
    TableGenerator(dice, format("t{}", table), table < large_tables).add_to(schema);
  }
  return schema;
}

}  // namespace ampsim::tests
