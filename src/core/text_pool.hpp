#pragma once

#include <memory>
#include <string_view>

#include "core/buffer.hpp"

namespace ampsim {

// Strings laid end to end. A text Vector holds codes into a pool, so selecting and joining rows
// never copies characters. Entries need not be distinct, and codes of two pools never compare.
class TextPool {
 public:
  struct Traits {
    bool ascii = false;  // Known to hold no byte above 127.
    // Few entries, each used by many rows: work is best done once an entry and remembered.
    bool dictionary = false;
  };

  // Entry i is bytes[offsets[i]] up to bytes[offsets[i + 1]].
  TextPool(Buffer<uint32_t> offsets, Buffer<char> bytes, Traits traits)
      : offsets_(std::move(offsets)), bytes_(std::move(bytes)), traits_(traits) {}

  size_t size() const { return offsets_.size() - 1; }
  std::string_view operator[](size_t code) const {
    return {bytes_.data() + offsets_[code], offsets_[code + 1] - offsets_[code]};
  }

  const Buffer<uint32_t>& offsets() const { return offsets_; }
  const Buffer<char>& bytes() const { return bytes_; }
  bool is_ascii() const { return traits_.ascii; }
  bool is_dictionary() const { return traits_.dictionary; }

  // hash_text of every entry, worked out at the first call. Meant for dictionaries.
  const uint64_t* hashes() const;

 private:
  Buffer<uint32_t> offsets_;
  Buffer<char> bytes_;
  Traits traits_;
  mutable Buffer<uint64_t> hashes_;
};

using TextPoolPointer = std::shared_ptr<const TextPool>;

// Copies from one padded buffer to another, and may write past the text's end. Returns that end.
inline char* copy_padded(std::string_view text, char* target) {
  constexpr size_t kStride = 32;
  static_assert(kStride <= kBufferPadding);
  for (size_t done = 0; done < text.size(); done += kStride) {
    std::memcpy(target + done, text.data() + done, kStride);
  }
  return target + text.size();
}

class TextPoolBuilder {
 public:
  TextPoolBuilder() { offsets_.push_back(0); }

  // Returns the new entry's code.
  uint32_t add(std::string_view text) {
    append(text);
    return end_entry();
  }

  // Faster, for text in a buffer: a copy of a fixed size spares a call, and the branches on a
  // length that cannot be foreseen.
  uint32_t add_padded(std::string_view text) {
    copy_padded(text, extend(text.size()));
    return end_entry();
  }

  // Adds these entries of another pool, and returns the first one's new code.
  uint32_t add_entries(const TextPool& source, std::span<const uint32_t> codes);

  // An entry can also be put together from pieces.
  void append(std::string_view piece) { bytes_.append(piece.data(), piece.size()); }
  char* extend(size_t count) { return bytes_.extend(count); }
  uint32_t end_entry() {
    if (bytes_.size() > UINT32_MAX) fail_too_large();
    offsets_.push_back(static_cast<uint32_t>(bytes_.size()));
    return static_cast<uint32_t>(size() - 1);
  }

  size_t size() const { return offsets_.size() - 1; }
  size_t byte_count() const { return bytes_.size(); }
  std::string_view operator[](size_t code) const {
    return {bytes_.data() + offsets_[code], offsets_[code + 1] - offsets_[code]};
  }

  // The entries so far, valid until the builder next changes.
  TextPoolPointer peek();
  // Leaves the builder empty.
  TextPoolPointer finish(bool dictionary = false);

 private:
  [[noreturn]] static void fail_too_large();

  GrowingBuffer<uint32_t> offsets_;
  GrowingBuffer<char> bytes_;
};

}  // namespace ampsim
