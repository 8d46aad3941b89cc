#pragma once

#include <cstddef>
#include <type_traits>

// Visits every member of a plain struct. Listing members by hand would let a new one be left out
// of the broadcast unnoticed; here a wrong count does not compile.
namespace ampsim::plans {

struct AnyField {
  template <class Field>
  operator Field() const&&;
};

template <class Struct, class... Fields>
constexpr size_t count_fields() {
  if constexpr (requires { Struct{Fields{}..., AnyField{}}; }) {
    return count_fields<Struct, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

template <class Struct, class Visit>
void for_each_field(Struct& value, Visit visit) {
  constexpr size_t kCount = count_fields<std::remove_const_t<Struct>>();
  static_assert(kCount <= 16, "Add a longer list below.");
  [[maybe_unused]] const auto visit_all = [&](auto&... fields) { (visit(fields), ...); };
#define AMPSIM_FIELDS(count, ...)    \
  if constexpr (kCount == (count)) { \
    auto& [__VA_ARGS__] = value;     \
    visit_all(__VA_ARGS__);          \
  }
  AMPSIM_FIELDS(1, a)
  AMPSIM_FIELDS(2, a, b)
  AMPSIM_FIELDS(3, a, b, c)
  AMPSIM_FIELDS(4, a, b, c, d)
  AMPSIM_FIELDS(5, a, b, c, d, e)
  AMPSIM_FIELDS(6, a, b, c, d, e, f)
  AMPSIM_FIELDS(7, a, b, c, d, e, f, g)
  AMPSIM_FIELDS(8, a, b, c, d, e, f, g, h)
  AMPSIM_FIELDS(9, a, b, c, d, e, f, g, h, i)
  AMPSIM_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  AMPSIM_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  AMPSIM_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  AMPSIM_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  AMPSIM_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  AMPSIM_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  AMPSIM_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
#undef AMPSIM_FIELDS
}

}  // namespace ampsim::plans
