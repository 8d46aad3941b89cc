// Any file gives the same records on one AMP as on several, or fails on both. The input's first
// four bytes choose the table, the options and the AMP count; the rest is the file.
#include <sys/mman.h>
#include <unistd.h>

#include <array>

#include "amp/load/file_scan.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

using namespace ampsim;

namespace {

using Rows = std::vector<std::vector<Value>>;

const std::array<std::pair<Type, const char*>, 16> kColumnKinds{{
    {{.id = TypeId::VarChar, .length = 40, .unicode = true}, ""},
    {kInteger, ""},
    {Type::decimal(8, 2), ""},
    {kDate, ""},
    {kFloat, ""},
    {{.id = TypeId::Timestamp, .scale = 3}, ""},
    {{.id = TypeId::Time}, ""},
    {{.id = TypeId::Char, .length = 3}, ""},
    {{.id = TypeId::VarByte, .length = 4}, ""},
    {{.id = TypeId::Interval,
      .precision = 4,
      .first_field = TimeField::Day,
      .last_field = TimeField::Second},
     ""},
    {Type::decimal(38, 10), "$$$,$$9.99-"},
    {Type::decimal(9, 2), "ZZZ.ZZ9,99"},
    {kBigInt, "999-9999"},
    {kDate, "DD/MM/YY"},
    {{.id = TypeId::Timestamp, .scale = 6}, "MMMBDD,BYYYYBHH:MIBT"},
    {kByteInt, ""},
}};

plans::FileScan scan_for(const uint8_t* choices) {
  plans::FileScan scan;
  for (size_t column = 0; column <= choices[0] / 64; ++column) {
    const auto& [type, format] = kColumnKinds[(choices[0] + column) % kColumnKinds.size()];
    scan.fields.push_back({std::string(1, static_cast<char>('a' + column)),
                           type,
                           true,
                           {.truncation = expr::Truncation::Fail, .format = format}});
  }
  plans::TextLayout& layout = scan.layout;
  layout.header = (choices[1] & 1) != 0;
  layout.verbatim = (choices[1] & 2) != 0;
  layout.skipped_lines = (choices[1] >> 2) & 1;
  if ((choices[1] & 8) != 0) layout.delimiter = ",;| "[(choices[1] >> 4) & 3];
  layout.notation.date_order = static_cast<plans::DateOrder>(choices[2] & 3);
  layout.notation.decimal_mark = static_cast<plans::DecimalMark>((choices[2] >> 2) % 3);
  if ((choices[2] & 128) != 0) layout.notation.first_year = 1950;
  return scan;
}

Rows read_share(const plans::FileScan& scan, uint32_t amp, uint32_t amp_count) {
  Rows rows;
  const amp::OperatorPointer share = amp::open_file_scan(scan, amp, amp_count);
  while (const std::optional<Batch> batch = share->next()) {
    for (size_t row = 0; row < batch->rows(); ++row) {
      std::vector<Value>& values = rows.emplace_back();
      for (size_t column = 0; column < batch->width(); ++column) {
        values.push_back(batch->column(column).value(row));
      }
    }
  }
  return rows;
}

std::optional<Rows> read_all(plans::FileScan scan, uint32_t amp_count) {
  try {
    scan.output = plans::FileScanOutput::QuoteSurvey;
    scan.types.assign(4, kInteger);
    bool inside = false;
    for (uint32_t amp = 0; amp < amp_count; ++amp) {
      if (inside) scan.files[0].quoted_starts.push_back(amp);
      for (const auto& answer : read_share(scan, amp, amp_count)) {
        inside = answer[inside ? 3 : 2].integer() != 0;
      }
    }
    scan.output = plans::FileScanOutput::RowsAndReasons;
    Rows rows;
    for (uint32_t amp = 0; amp < amp_count; ++amp) {
      for (std::vector<Value>& row : read_share(scan, amp, amp_count)) {
        ensure(is_valid_utf8(row.back().text()), "a reason is UTF-8");
        // A rejected record's fields hold anything.
        if (!row[scan.fields.size()].is_null())
          std::fill_n(row.begin(), scan.fields.size(), Value());
        rows.push_back(std::move(row));
      }
    }
    return rows;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::Internal) throw;
    ensure(is_valid_utf8(error.what()), "a message is UTF-8");
    return {};
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  constexpr size_t kChoices = 4;
  if (size < kChoices) return 0;
  static const int file = ::memfd_create("records", 0);
  const auto bytes = static_cast<ssize_t>(size - kChoices);
  ensure(::ftruncate(file, bytes) == 0 && ::pwrite(file, data + kChoices, bytes, 0) == bytes,
         "the file is written");
  plans::FileScan scan = scan_for(data);
  scan.files.push_back({"in.csv", fmt::format("/proc/self/fd/{}", file), size - kChoices});
  ensure(read_all(scan, 1) == read_all(scan, 2 + data[3] % 4), "the AMP count changes no record");
  return 0;
}
