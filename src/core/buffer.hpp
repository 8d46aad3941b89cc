#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>
#include <utility>

namespace ampsim {

// Every buffer, borrowed ones too, may be read this far past its end, so that kernels can work in
// whole registers. One that we allocated may also be written that far.
inline constexpr size_t kBufferPadding = 64;

// Uninitialised and padded, from the heap of core/heap.hpp. Throws if there is no room.
void* reallocate_bytes(void* bytes, size_t size);
void free_bytes(void* bytes) noexcept;
std::shared_ptr<void> adopt_bytes(void* bytes);

// A shared array of plain values. Copies are cheap and see the same memory, so only the code that
// allocated a buffer writes to it, and only before handing it on.
template <class Element>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size)
      : data_(static_cast<Element*>(reallocate_bytes(nullptr, size * sizeof(Element)))),
        size_(size),
        owner_(adopt_bytes(data_)) {}
  Buffer(size_t size, Element fill) : Buffer(size) { std::fill_n(data_, size, fill); }
  // Borrows memory that `owner` keeps alive, such as a mapped file.
  Buffer(std::shared_ptr<const void> owner, const Element* data, size_t size)
      : data_(const_cast<Element*>(data)), size_(size), owner_(std::move(owner)) {}

  Element* data() { return data_; }
  const Element* data() const { return data_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Element& operator[](size_t index) { return data_[index]; }
  const Element& operator[](size_t index) const { return data_[index]; }
  Element* begin() { return data_; }
  Element* end() { return data_ + size_; }
  const Element* begin() const { return data_; }
  const Element* end() const { return data_ + size_; }

  void shrink(size_t size) { size_ = size; }
  Buffer slice(size_t first, size_t count) const { return {owner_, data_ + first, count}; }

  template <class Other>
  Buffer<Other> as() const {
    return {owner_, reinterpret_cast<const Other*>(data_), size_ * sizeof(Element) / sizeof(Other)};
  }

 private:
  Element* data_ = nullptr;
  size_t size_ = 0;
  std::shared_ptr<const void> owner_;
};

// Like std::vector, but it leaves new elements uninitialised and ends as a Buffer without a copy.
template <class Element>
class GrowingBuffer {
 public:
  GrowingBuffer() = default;
  GrowingBuffer(GrowingBuffer&& other) noexcept { swap(other); }
  GrowingBuffer& operator=(GrowingBuffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~GrowingBuffer() { free_bytes(data_); }

  Element* data() { return data_; }
  const Element* data() const { return data_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Element& operator[](size_t index) { return data_[index]; }
  const Element& operator[](size_t index) const { return data_[index]; }

  void reserve(size_t capacity) {
    if (capacity <= capacity_) return;
    data_ = static_cast<Element*>(reallocate_bytes(data_, capacity * sizeof(Element)));
    capacity_ = capacity;
  }

  // Adds `count` elements and returns the first of them.
  Element* extend(size_t count) {
    if (size_ + count > capacity_) reserve(std::max(size_ + count, 2 * capacity_));
    return data_ + std::exchange(size_, size_ + count);
  }

  void push_back(Element element) { *extend(1) = element; }
  void append(const Element* elements, size_t count) {
    if (count > 0) std::memcpy(extend(count), elements, count * sizeof(Element));
  }
  void resize(size_t size, Element fill) {
    const size_t added = size > size_ ? size - size_ : 0;
    std::fill_n(extend(added), added, fill);
    size_ = size;
  }
  void shrink(size_t size) { size_ = size; }

  // The elements so far, valid until this buffer next changes.
  Buffer<Element> peek() {
    reserve(1);
    return {nullptr, data_, size_};
  }

  // Leaves this buffer empty.
  Buffer<Element> finish() {
    reserve(1);
    capacity_ = 0;
    Element* data = std::exchange(data_, nullptr);
    return {adopt_bytes(data), data, std::exchange(size_, 0)};
  }

 private:
  void swap(GrowingBuffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  Element* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace ampsim
