#include "core/buffer.hpp"

#include <new>

namespace ampsim {

void* reallocate_bytes(void* bytes, size_t size) {
  void* moved = std::realloc(bytes, size + kBufferPadding);
  if (moved == nullptr) throw std::bad_alloc();
  return moved;
}

std::shared_ptr<void> adopt_bytes(void* bytes) {
  return {bytes, std::free};
}

}  // namespace ampsim
