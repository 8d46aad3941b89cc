#pragma once

#include <optional>
#include <tuple>

#include "core/error.hpp"
#include "expr/functions/registry.hpp"

// Turns a lambda on single values into a loop over a call's rows, skipping the NULL ones.
//
// Its parameters are int32_t (a DATE), int64_t, Int128, double or std::string_view, with
// std::optional for an argument that may be left out. It returns one of those, bool, int or
// std::string, with std::optional if it can give NULL. It may throw, and its results are checked
// against the call's type, so it need not test for overflow.
namespace ampsim::expr {

using Text = std::string_view;
using OptionalText = std::optional<Text>;
using OptionalNumber = std::optional<int64_t>;

bool all_finite(const Buffer<double>& numbers);

// The error for a result that its type cannot hold.
[[noreturn]] void fail_overflow(const Type& type);

// Fails if a row that is not NULL lies outside `type`, or is not a finite number.
Vector checked_result(const Vector& values, const Type& type);

// Fails if no VARCHAR could hold it.
void check_text_length(std::string_view text);

template <class Element>
class ArgumentReader {
 public:
  ArgumentReader(const Call& call, size_t index)
      : elements_(call.arguments[index].elements<Element>()) {}
  Element operator[](size_t row) const { return elements_[row]; }

 private:
  Buffer<Element> elements_;
};

template <>
class ArgumentReader<std::string_view> : public TextReader {
 public:
  ArgumentReader(const Call& call, size_t index) : TextReader(call.arguments[index]) {}
};

template <class Element>
class ArgumentReader<std::optional<Element>> {
 public:
  ArgumentReader(const Call& call, size_t index) {
    if (index < call.arguments.size()) reader_.emplace(call, index);
  }
  std::optional<Element> operator[](size_t row) const {
    return reader_ ? std::optional((*reader_)[row]) : std::nullopt;
  }

 private:
  std::optional<ArgumentReader<Element>> reader_;
};

// Rows are written in order.
template <class Element>
class ResultWriter {
 public:
  explicit ResultWriter(size_t rows) : elements_(rows) {}
  void write(size_t row, Element element) { elements_[row] = element; }
  Vector finish() const { return Vector(elements_); }

 private:
  Buffer<Element> elements_;
};

template <>
class ResultWriter<std::string_view> {
 public:
  explicit ResultWriter(size_t /*rows*/) {}
  void write(size_t /*row*/, std::string_view text) {
    if (text.size() > kMaxTextLength) check_text_length(text);
    pool_.add(text);
  }
  Vector finish() { return Vector::of_text(pool_.finish()); }

 private:
  TextPoolBuilder pool_;
};

template <>
class ResultWriter<std::string> : public ResultWriter<std::string_view> {
  using ResultWriter<std::string_view>::ResultWriter;
};

template <class Element>
class ResultWriter<std::optional<Element>> {
 public:
  explicit ResultWriter(size_t rows) : values_(rows), nulls_(rows) {}
  void write(size_t row, const std::optional<Element>& element) {
    nulls_[row] = !element;
    values_.write(row, element.value_or(Element{}));
  }
  Vector finish() { return values_.finish().with_nulls(nulls_); }

 private:
  ResultWriter<Element> values_;
  Flags nulls_;
};

template <class Scalar, class Result, class... Parameters, size_t... kIndex>
Vector loop_over_rows(const Call& call, const Scalar& scalar,
                      Result (Scalar::* /*signature*/)(Parameters...) const,
                      std::index_sequence<kIndex...> /*indexes*/) {
  const std::tuple readers{ArgumentReader<Parameters>(call, kIndex)...};
  ResultWriter<Result> writer(call.rows);
  for (size_t row = 0; row < call.rows; ++row) {
    writer.write(row, call.is_null(row) ? Result{} : scalar(std::get<kIndex>(readers)[row]...));
  }
  return checked_result(writer.finish(), call.type);
}

template <class Scalar, class Result, class... Parameters>
std::index_sequence_for<Parameters...> parameter_indexes(Result (Scalar::*)(Parameters...) const);

// For use inside a kernel, where the lambda can capture.
template <class Scalar>
Vector map_rows(const Call& call, const Scalar& scalar) {
  return loop_over_rows(call, scalar, &Scalar::operator(),
                        decltype(parameter_indexes(&Scalar::operator())){});
}

// A whole kernel, from a lambda that captures nothing.
template <class Scalar>
Kernel per_row(Scalar /*scalar*/) {
  return [](const Call& call) { return map_rows(call, Scalar{}); };
}

template <auto kFunction, class Result, class... Parameters>
Kernel kernel_calling(Result (* /*signature*/)(Parameters...)) {
  return per_row([](Parameters... arguments) { return kFunction(arguments...); });
}

// The same from a plain function: per_row<soundex>().
template <auto kFunction>
Kernel per_row() {
  return kernel_calling<kFunction>(kFunction);
}

}  // namespace ampsim::expr
