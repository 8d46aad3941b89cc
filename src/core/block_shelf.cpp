#include "core/block_shelf.hpp"

#include <cstdlib>
#include <new>
#include <utility>

namespace ampsim {
namespace {

constexpr size_t kMostShelvedBytes = size_t{2} << 20;

}  // namespace

void* BlockShelf::take(size_t size) {
  if (size > kLargest || latest_[size / kStep] == nullptr) return nullptr;
  bytes_ -= size;
  Link*& latest = latest_[size / kStep];
  return std::exchange(latest, latest->next);
}

void BlockShelf::put(void* block, size_t size) {
  if (size > kLargest) return std::free(block);
  Link*& latest = latest_[size / kStep];
  latest = new (block) Link{latest};
  bytes_ += size;
  if (bytes_ > kMostShelvedBytes) clear();
}

void BlockShelf::clear() {
  for (Link*& latest : latest_) {
    while (latest != nullptr) std::free(std::exchange(latest, latest->next));
  }
  bytes_ = 0;
}

}  // namespace ampsim
