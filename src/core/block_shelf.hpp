#pragma once

#include <array>
#include <cstddef>

namespace ampsim {

// Keeps freed blocks of the size of a batch's columns for the next batch. The C library does that
// only up to 1 KiB, and spends a tenth of a query's time on splitting and joining larger ones.
class BlockShelf {
 public:
  // The size in which to ask for a block, so that it can be shelved if it is small enough.
  static size_t rounded(size_t size) {
    return size > kLargest ? size : (size + kStep - 1) / kStep * kStep;
  }

  // Null if there is none of this rounded size.
  void* take(size_t size);
  // A block from malloc, which is freed if it is not kept.
  void put(void* block, size_t size);

 private:
  static constexpr size_t kStep = 128;
#ifdef NDEBUG
  static constexpr size_t kLargest = 33 * size_t{1024};
#else
  static constexpr size_t kLargest = 0;  // Reuse would hide faults from a sanitizer.
#endif

  struct Link {
    Link* next;
  };

  void clear();

  std::array<Link*, kLargest / kStep + 1> latest_{};
  size_t bytes_ = 0;
};

}  // namespace ampsim
