#include "core/heap.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <new>

#include "core/block_shelf.hpp"
#include "core/buffer.hpp"

namespace ampsim {
namespace {

constexpr size_t kHeapMebibyte = 1 << 20;

// An exchange round needs this much whatever the limit, and would crawl through files.
constexpr uint64_t kLeastHeapLimit = 24 * kHeapMebibyte;
// Each paged block costs a file and a mapping. Batches stay below this size.
constexpr size_t kSmallestPagedBlock = kHeapMebibyte / 4;
// Buffers never take the last of the memory: MPI and a failed statement's way out need some.
constexpr size_t kSpareHeapBytes = 8 * kHeapMebibyte;

// Lies before each buffer's bytes.
struct alignas(std::max_align_t) HeapBlock {
  size_t size;  // With this header and the padding.
  bool is_paged;
};

struct HeapState {
  uint64_t held = 0;
  uint64_t paged = 0;
  uint64_t limit = UINT64_MAX;
  uint64_t held_when_spare_was_seen = 0;
  uint64_t taken_since_look = 0;
  uint64_t resident_after_trim = 0;
};

HeapState heap_state;
BlockPager heap_pager;
BlockShelf heap_shelf;

// The process's own pages, without those of mapped files.
uint64_t resident_bytes() {
  uint64_t mapped = 0;
  uint64_t resident = 0;
  uint64_t shared = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident >> shared;
  return (resident - shared) * static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
}

// Gaps between live blocks stay resident, and new blocks that fit none of them come on top.
void trim_if_swollen(size_t coming) {
  const uint64_t step = heap_state.limit / 16;
  heap_state.taken_since_look += coming;
  if (heap_state.taken_since_look < step) return;
  heap_state.taken_since_look = 0;
  const uint64_t expected = resident_bytes() + coming;
  if (expected < std::max(12 * step, heap_state.resident_after_trim + step)) return;
  malloc_trim(0);
  heap_state.resident_after_trim = resident_bytes();
}

void require_spare_memory() {
  uint64_t& seen_at = heap_state.held_when_spare_was_seen;
  seen_at = std::min(seen_at, heap_state.held);
  if (heap_state.held < seen_at + kSpareHeapBytes / 4) return;
  void* volatile spare = std::malloc(kSpareHeapBytes);
  if (spare == nullptr) throw std::bad_alloc();
  std::free(spare);
  seen_at = heap_state.held;
}

// The largest blocks go first, which leaves room for those that come and go.
bool belongs_in_file(size_t size) {
  return size >= kSmallestPagedBlock && heap_pager && heap_state.held + 2 * size > heap_state.limit;
}

HeapBlock* page_block(size_t size) {
  auto* block = new (heap_pager(size)) HeapBlock{size, true};
  heap_state.paged += size;
  return block;
}

// `old` may be null. After a failure it is still whole.
HeapBlock* take_block(HeapBlock* old, size_t size) {
  const size_t old_size = old == nullptr ? 0 : old->size;
  void* memory = old == nullptr ? heap_shelf.take(size) : nullptr;
  if (memory == nullptr) {
    trim_if_swollen(size);
    require_spare_memory();
    memory = std::realloc(old, size);
    if (memory == nullptr) throw std::bad_alloc();
  }
  heap_state.held += size - old_size;
  return new (memory) HeapBlock{size, false};
}

HeapBlock* block_of(void* bytes) {
  return bytes == nullptr ? nullptr : static_cast<HeapBlock*>(bytes) - 1;
}

}  // namespace

void* reallocate_bytes(void* bytes, size_t size) {
  HeapBlock* const old = block_of(bytes);
  const size_t total = BlockShelf::rounded(sizeof(HeapBlock) + size + kBufferPadding);
  const bool pages = belongs_in_file(total);
  if (!pages && (old == nullptr || !old->is_paged)) return take_block(old, total) + 1;
  HeapBlock* const block = pages ? page_block(total) : take_block(nullptr, total);
  if (old != nullptr) std::memcpy(block + 1, bytes, std::min(old->size, total) - sizeof(HeapBlock));
  free_bytes(bytes);
  return block + 1;
}

void free_bytes(void* bytes) noexcept {
  HeapBlock* const block = block_of(bytes);
  if (block == nullptr) return;
  if (block->is_paged) {
    heap_state.paged -= block->size;
    munmap(block, block->size);
  } else {
    heap_state.held -= block->size;
    heap_shelf.put(block, block->size);
  }
}

std::shared_ptr<void> adopt_bytes(void* bytes) {
  return {bytes, free_bytes};
}

// By default glibc hands large blocks back to the kernel, and every query then pays a page fault
// for each 4 KiB of its spools and hash tables.
void keep_freed_memory() {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 1024 * kHeapMebibyte);
  mallopt(M_TOP_PAD, 16 * kHeapMebibyte);
}

uint64_t heap_bytes() {
  return heap_state.held;
}

uint64_t paged_bytes() {
  return heap_state.paged;
}

std::shared_ptr<const void> count_in_heap(size_t bytes) {
  heap_state.held += bytes;
  return {nullptr, [bytes](const void*) { heap_state.held -= bytes; }};
}

void limit_heap(uint64_t bytes, BlockPager pager) {
  heap_state.limit = std::max(bytes, kLeastHeapLimit);
  heap_pager = std::move(pager);
}

uint64_t heap_limit() {
  return heap_state.limit;
}

}  // namespace ampsim
