// GROUP BY, with ROLLUP, CUBE and GROUPING SETS spelled out as sets of keys.
#include "pe/parser/rules.hpp"

namespace ampsim::pe::parser {
namespace {

using Set = std::vector<size_t>;
using Sets = std::vector<Set>;

// Each set is an aggregation of its own. Teradata's CUBE stops at 8 columns too.
constexpr size_t kMaxSets = 256;

class GroupByParser {
 public:
  explicit GroupByParser(Cursor& cursor) : cursor_(cursor) {}

  syntax::GroupBy parse() {
    Sets sets(1);
    do {
      sets = product(sets, parse_element());
    } while (cursor_.accept(","));
    return {std::move(keys_), std::move(sets)};
  }

 private:
  void check_sets(size_t sets) const {
    check_count(cursor_, sets, kMaxSets, "A GROUP BY", "grouping sets");
  }

  Sets product(const Sets& left, const Sets& right) const {
    check_sets(left.size() * right.size());
    Sets sets;
    for (const Set& first : left) {
      for (const Set& second : right) {
        Set& both = sets.emplace_back(first);
        both.insert(both.end(), second.begin(), second.end());
      }
    }
    return sets;
  }

  // A key, or any number of them in parentheses.
  Set parse_keys() {
    if (cursor_.accept("( )")) return {};
    const size_t first = keys_.size();
    syntax::Expression value = parse_expression(cursor_);
    if (value.kind == syntax::Expression::Kind::Row) {
      for (syntax::Expression& key : value.arguments) keys_.push_back(std::move(key));
    } else {
      keys_.push_back(std::move(value));
    }
    check_count(cursor_, keys_.size(), kMaxListItems, "A GROUP BY", "keys");
    Set set;
    for (size_t key = first; key < keys_.size(); ++key) set.push_back(key);
    return set;
  }

  Sets parse_element() {
    const Cursor::Nesting nesting(cursor_);
    const bool is_rollup = cursor_.accept("ROLLUP (");
    const bool is_cube = !is_rollup && cursor_.accept("CUBE (");
    if (!is_rollup && !is_cube && !cursor_.accept("GROUPING SETS (")) return {parse_keys()};
    Sets sets(is_rollup || is_cube ? 1 : 0);
    do {
      if (is_rollup) {
        sets.push_back(product({sets.back()}, {parse_keys()})[0]);
      } else if (is_cube) {
        sets = product(sets, {parse_keys(), {}});
      } else {
        for (Set& set : parse_element()) sets.push_back(std::move(set));
      }
      check_sets(sets.size());
    } while (cursor_.accept(","));
    cursor_.expect(")");
    return sets;
  }

  Cursor& cursor_;
  std::vector<syntax::Expression> keys_;
};

}  // namespace

syntax::GroupBy parse_group_by(Cursor& cursor) {
  return GroupByParser(cursor).parse();
}

}  // namespace ampsim::pe::parser
