#pragma once

#include <cstdint>
#include <functional>
#include <memory>

// The memory of a rank's buffers, which all come from here. docs/spool.md says how it is limited.
namespace ampsim {

// Sets the C library's allocator up for queries. Once, when a rank starts.
void keep_freed_memory();

// What buffers hold now: in memory, and in blocks that are mapped from files.
uint64_t heap_bytes();
uint64_t paged_bytes();

// Adds memory that lies outside buffers to heap_bytes(), for as long as the result is kept.
std::shared_ptr<const void> count_in_heap(size_t bytes);

// Gives writable memory of that size in a file of its own, which unmapping it frees.
using BlockPager = std::function<void*(size_t)>;

// Near the limit, freed memory goes back to the system and large buffers come from `pager`.
void limit_heap(uint64_t bytes, BlockPager pager);
uint64_t heap_limit();

}  // namespace ampsim
