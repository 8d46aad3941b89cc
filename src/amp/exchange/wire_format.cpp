#include "amp/exchange/wire_format.hpp"

namespace ampsim::amp {
namespace {

// Every piece starts at a multiple of this, so that the receiver can use it where it lies.
constexpr size_t kAlignment = alignof(Int128);

// A dictionary up to this size is lost in a round, however many rows use it.
constexpr size_t kSmallDictionaryBytes = 64 * size_t{1024};

struct ParcelHeader {
  uint64_t rows;
  uint64_t columns;
};

struct ColumnHeader {
  Range range;
  Layout layout;
  bool is_text;
  TextPool::Traits traits;
};

size_t round_up(size_t size, size_t unit) {
  return (size + unit - 1) / unit * unit;
}

class Encoder {
 public:
  explicit Encoder(GrowingBuffer<std::byte>& frames) : frames_(frames) {}

  template <class Plain>
  void put(const Plain& value) {
    put_bytes(&value, sizeof value);
  }

  template <class Element>
  void put_buffer(const Buffer<Element>& buffer) {
    put<uint64_t>(buffer.size() * sizeof(Element));
    put_bytes(buffer.data(), buffer.size() * sizeof(Element));
  }

  void put_column(const Vector& column) {
    ColumnHeader header{column.range(), column.layout(), column.is_text()};
    if (column.is_text())
      header.traits = {column.pool()->is_ascii(), column.pool()->is_dictionary()};
    put(header);
    put_buffer(column.bytes());
    put_buffer(column.nulls());
    if (column.is_text()) put_pool(*column.pool());
  }

  void pad_to(size_t unit) { frames_.resize(round_up(frames_.size(), unit), std::byte{0}); }

 private:
  // A pool may be a window on a larger run of characters, of which only its own part is sent.
  void put_pool(const TextPool& pool) {
    const uint32_t start = pool.offsets()[0];
    Buffer<uint32_t> offsets(pool.offsets().size());
    for (size_t code = 0; code < offsets.size(); ++code)
      offsets[code] = pool.offsets()[code] - start;
    put_buffer(offsets);
    put_buffer(pool.bytes().slice(start, offsets[pool.size()]));
  }

  void put_bytes(const void* bytes, size_t size) {
    frames_.append(static_cast<const std::byte*>(bytes), size);
    pad_to(kAlignment);
  }

  GrowingBuffer<std::byte>& frames_;
};

class Decoder {
 public:
  explicit Decoder(const bynet::Bytes& frames) : frames_(frames) {}

  template <class Plain>
  Plain take() {
    Plain value;
    std::memcpy(&value, take_bytes(sizeof value).data(), sizeof value);
    return value;
  }

  template <class Element>
  Buffer<Element> take_buffer() {
    return take_bytes(take<uint64_t>()).template as<Element>();
  }

  Vector take_column() {
    const auto header = take<ColumnHeader>();
    Vector column(header.layout, take_buffer<std::byte>(), header.range);
    if (const Flags nulls = take_buffer<uint8_t>(); !nulls.empty())
      column = column.with_nulls(nulls);
    if (!header.is_text) return column;
    const auto offsets = take_buffer<uint32_t>();
    const auto characters = take_buffer<char>();
    return Vector::of_text(std::make_shared<TextPool>(offsets, characters, header.traits), column);
  }

 private:
  bynet::Bytes take_bytes(size_t size) {
    return frames_.slice(std::exchange(position_, position_ + round_up(size, kAlignment)), size);
  }

  const bynet::Bytes& frames_;
  size_t position_ = 0;
};

size_t text_bytes(const Vector& text) {
  const TextPool& pool = *text.pool();
  if (pool.is_dictionary() && pool.bytes().size() <= kSmallDictionaryBytes) return 0;
  size_t bytes = text.size() * sizeof(uint32_t);
  text.visit_narrow([&](const auto* codes) {
    for (size_t row = 0; row < text.size(); ++row) bytes += pool[codes[row]].size();
  });
  return bytes;
}

}  // namespace

size_t wire_bytes(const Batch& batch) {
  size_t bytes = 0;
  for (size_t index = 0; index < batch.width(); ++index) {
    const Vector& column = batch.column(index);
    bytes += column.bytes().size() + column.nulls().size();
    if (column.is_text()) bytes += text_bytes(column);
  }
  return bytes;
}

void encode_parcel(const Parcel& parcel, GrowingBuffer<std::byte>& frames) {
  Encoder encoder(frames);
  encoder.put(ParcelHeader{parcel.rows.rows(), parcel.rows.width()});
  encoder.put_buffer(parcel.offsets);
  for (size_t index = 0; index < parcel.rows.width(); ++index) {
    encoder.put_column(parcel.rows.column(index).with_compact_pool());
  }
  encoder.pad_to(bynet::kFrameBytes);
}

Parcel decode_parcel(const bynet::Bytes& frames) {
  Decoder decoder(frames);
  const auto header = decoder.take<ParcelHeader>();
  Parcel parcel{Batch(header.rows), decoder.take_buffer<uint32_t>()};
  for (size_t index = 0; index < header.columns; ++index) {
    parcel.rows.add_column(decoder.take_column());
  }
  return parcel;
}

}  // namespace ampsim::amp
