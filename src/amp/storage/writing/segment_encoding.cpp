#include "amp/storage/writing/segment_encoding.hpp"

#include <unordered_set>

#include "amp/storage/writing/text_encoding.hpp"
#include "core/error.hpp"

namespace ampsim::amp {
namespace {

// In HDF5 a slash starts a path, and here a dot starts the name of a further array.
std::string escaped(std::string_view column_name) {
  std::string name;
  for (const char letter : column_name) {
    const auto byte = static_cast<uint8_t>(letter);
    if (byte < ' ' || std::string_view("/.%~").find(letter) != std::string_view::npos) {
      name += fmt::format("%{:02X}", byte);
    } else {
      name += letter;
    }
  }
  return name;
}

Array number_array(ArrayRole role, const std::string& name, const Vector& numbers) {
  Array array = Array::of(role, name, numbers.bytes());
  array.entry.element_bytes = element_bytes(numbers.layout());
  if (numbers.layout() == Layout::Float) array.entry.flags = kFloatElements;
  if (numbers.layout() <= Layout::Int64) {
    array.entry.min = numbers.range().min;
    array.entry.max = numbers.range().max;
  }
  return array;
}

// What lies under a NULL is arbitrary. Repeating a neighbour there keeps it from widening the
// range of the column or its block.
Vector with_harmless_nulls(const Vector& numbers) {
  const Flags& nulls = numbers.nulls();
  const size_t first_value = std::find(nulls.begin(), nulls.end(), 0) - nulls.begin();
  return numbers.visit([&](const auto* values) {
    using Element = ElementOf<decltype(values)>;
    Element latest = first_value < nulls.size() ? values[first_value] : Element{0};
    Buffer<Element> filled(nulls.size());
    for (size_t row = 0; row < nulls.size(); ++row) {
      latest = nulls[row] != 0 ? latest : values[row];
      filled[row] = latest;
    }
    return Vector(filled);
  });
}

Buffer<Range> block_bounds(const Vector& numbers) {
  GrowingBuffer<Range> bounds;
  for (size_t first = 0; first < numbers.size(); first += kBoundsBlockRows) {
    const size_t count = std::min(kBoundsBlockRows, numbers.size() - first);
    bounds.push_back(numbers.slice(first, count).with_tight_range().range());
  }
  return bounds.finish();
}

// Each of these gives a column's arrays, first the one that bears its name.
std::vector<Array> encode_numbers(const Vector& column, const std::string& name) {
  const Vector numbers =
      (column.may_have_nulls() ? with_harmless_nulls(column) : column).narrowed();
  std::vector<Array> arrays{number_array(ArrayRole::Values, name, numbers)};
  if (numbers.layout() > Layout::Int64) {
    arrays[0].attributes = {
        {"encoding", numbers.layout() == Layout::Float ? "float" : "integer128"}};
    return arrays;
  }
  arrays[0].attributes = {
      {"encoding", "integer"}, {"min", numbers.range().min}, {"max", numbers.range().max}};
  if (numbers.size() > kBoundsBlockRows) {
    arrays.push_back(Array::of(ArrayRole::BlockBounds, name + ".bounds", block_bounds(numbers)));
  }
  return arrays;
}

std::vector<Array> encode_text(const Vector& column, const std::string& name) {
  const bool coded = column.pool()->is_dictionary();
  const TextPoolPointer pool = coded ? column.pool() : in_row_order(column);
  std::vector<Array> arrays;
  if (coded) arrays.push_back(number_array(ArrayRole::Values, name, column));
  arrays.push_back(Array::of(ArrayRole::TextBytes, coded ? name + ".dictionary" : name,
                             pool->bytes().as<uint8_t>()));
  if (pool->is_ascii()) arrays.back().entry.flags = kAsciiText;
  arrays.push_back(Array::of(ArrayRole::TextOffsets, name + ".offsets", pool->offsets()));
  arrays[0].attributes = {{"encoding", coded ? "dictionary" : "text"}};
  return arrays;
}

std::vector<Array> encode_column(Vector column, const Type& type, const std::string& name) {
  const Flags nulls = column.nulls();
  const bool has_nulls = count_flags(nulls.data(), nulls.size()) > 0;
  if (!has_nulls) column = column.with_nulls({});
  std::vector<Array> arrays =
      column.is_text() ? encode_text(column, name) : encode_numbers(column, name);
  arrays[0].attributes.push_back({"sql_type", type.name()});
  if (type.is_decimal()) arrays[0].attributes.push_back({"scale", int64_t{type.scale}});
  if (has_nulls) arrays.push_back(Array::of(ArrayRole::Nulls, name + ".nulls", nulls));
  return arrays;
}

FileContents start_file(size_t rows, const Buffer<PartitionTotals>& partitions,
                        const plans::TableSink& table) {
  return {.rows = rows,
          .attributes = {{"ampsim_format", int64_t{kFormatVersion}},
                         {"table", table.table},
                         {"rows", static_cast<int64_t>(rows)}},
          .arrays = {Array::of(ArrayRole::Partitions, "file.partitions", partitions)}};
}

void add_row_sizes(FileContents& file, const Buffer<uint32_t>& row_sizes) {
  const Vector sizes = Vector(row_sizes).narrowed();
  if (sizes.range().min != sizes.range().max) {
    file.arrays.push_back(number_array(ArrayRole::RowSizes, "file.row_sizes", sizes));
  }
}

// `names` are those taken so far.
void add_column(FileContents& file, uint32_t column, const Vector& values,
                const plans::TableSink& table, std::unordered_set<std::string>& names) {
  std::string name = escaped(table.column_names[column]);
  if (name.empty() || !names.insert(name).second) name += fmt::format("~{}", column);
  for (Array& array : encode_column(values, table.types[column], name)) {
    array.entry.column = column;
    file.arrays.push_back(std::move(array));
  }
}

}  // namespace

FileContents encode_segment(const SortedRun& run, const Buffer<PartitionTotals>& partitions,
                            const plans::TableSink& table) {
  FileContents file = start_file(run.rows.rows(), partitions, table);
  if (!run.hashes.empty()) {
    file.arrays.push_back(Array::of(ArrayRole::RowHashes, "file.row_hashes", run.hashes));
  }
  add_row_sizes(file, run.sizes);
  std::unordered_set<std::string> names;
  for (uint32_t column = 0; column < table.types.size(); ++column) {
    add_column(file, column, run.rows.column(column), table, names);
  }
  return file;
}

FileContents encode_replacements(const Replacements& replacements, const plans::TableSink& table) {
  FileContents file = start_file(replacements.sizes.size(), replacements.stored_partitions, table);
  add_row_sizes(file, replacements.sizes);
  std::unordered_set<std::string> names;
  for (const auto& [column, values] : replacements.columns) {
    add_column(file, column, values, table, names);
  }
  return file;
}

FileContents encode_deletions(const Buffer<uint8_t>& deleted_bits, size_t rows,
                              const Buffer<PartitionTotals>& partitions,
                              const plans::TableSink& table) {
  FileContents file = start_file(rows, partitions, table);
  file.arrays.push_back(Array::of(ArrayRole::DeletedRows, "file.deleted_rows", deleted_bits));
  return file;
}

}  // namespace ampsim::amp
