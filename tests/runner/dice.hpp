#pragma once

#include <random>
#include <string>
#include <vector>

namespace ampsim::tests {

// Random choices that follow from a seed.
class Dice {
 public:
  explicit Dice(uint32_t seed) : random_(seed) {}

  size_t below(size_t limit) { return random_() % limit; }
  bool one_in(size_t times) { return below(times) == 0; }
  std::string any_of(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }

 private:
  std::mt19937 random_;
};

}  // namespace ampsim::tests
