#include "dialects.hpp"

namespace ampsim::tests {
namespace {

constexpr char kChoiceStart = '\1';
constexpr char kChoiceMiddle = '\2';
constexpr char kChoiceEnd = '\3';

}  // namespace

std::string either(const std::string& teradata, const std::string& sqlite) {
  return kChoiceStart + teradata + kChoiceMiddle + sqlite + kChoiceEnd;
}

// The choice that starts last has no other inside it.
std::string in_dialect(std::string sql, Dialect dialect) {
  for (size_t start = 0; (start = sql.rfind(kChoiceStart)) != std::string::npos;) {
    const size_t middle = sql.find(kChoiceMiddle, start);
    const size_t end = sql.find(kChoiceEnd, middle);
    sql.replace(start, end + 1 - start,
                dialect == Dialect::Teradata ? sql.substr(start + 1, middle - start - 1)
                                             : sql.substr(middle + 1, end - middle - 1));
  }
  return sql;
}

}  // namespace ampsim::tests
