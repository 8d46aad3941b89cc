#include "amp/spool/spool_writer.hpp"

namespace ampsim::amp {
namespace {

constexpr size_t kSampledStrings = 16;

size_t estimated_text_bytes(const Vector& text) {
  const TextPool& pool = *text.pool();
  const size_t stride = text.size() / kSampledStrings + 1;
  size_t sampled = 0;
  text.visit_narrow([&](const auto* codes) {
    for (size_t row = 0; row < text.size(); row += stride) {
      sampled += pool[codes[row]].size() + sizeof(uint32_t);
    }
  });
  if (!pool.is_dictionary()) return sampled * stride;
  return std::min(sampled * stride, pool.bytes().size() + pool.size() * sizeof(uint32_t));
}

}  // namespace

size_t estimated_bytes(const Batch& rows) {
  size_t bytes = 0;
  for (size_t index = 0; index < rows.width(); ++index) {
    const Vector& column = rows.column(index);
    bytes += column.bytes().size() + column.nulls().size();
    if (column.is_text()) bytes += estimated_text_bytes(column);
  }
  return bytes;
}

void SpoolWriter::add(const Batch& rows) {
  if (place_ != Place::Disk && block_.rows() == 0 && workspace_.has_room_to_keep()) {
    parcels_.push_back(workspace_.admit({rows.gathered()}));
    return;
  }
  block_.append(rows);
  // A byte for each row also bounds a block of rows without columns.
  block_bytes_ += estimated_bytes(rows) + rows.rows();
  if (block_bytes_ >= workspace_.block_bytes()) write_block();
}

void SpoolWriter::add_all(Operator& rows) {
  while (const std::optional<Batch> batch = rows.next()) add(*batch);
}

Share SpoolWriter::finish() {
  if (block_.rows() > 0) write_block();
  return {std::make_shared<const Parcels>(std::exchange(parcels_, {}))};
}

void SpoolWriter::write_block() {
  block_bytes_ = 0;
  parcels_.push_back(workspace_.spill({block_.finish()}));
}

}  // namespace ampsim::amp
