#include "amp/load/top_lines.hpp"

#include <algorithm>
#include <functional>
#include <list>

#include "core/error.hpp"
#include "core/text.hpp"
#include "expr/values/text_cursor.hpp"
#include "formats/delimited/diagnosis.hpp"

namespace ampsim::amp {
namespace {

// More than any title or preamble takes.
constexpr int kTriedRecords = 100;

std::vector<formats::Dialect> candidate_dialects(const plans::TextLayout& layout) {
  std::vector<formats::Dialect> dialects;
  const std::string_view delimiters =
      layout.delimiter ? std::string_view(&*layout.delimiter, 1) : formats::kUsualDelimiters;
  for (const char delimiter : delimiters) {
    dialects.push_back({delimiter, layout.quotes, layout.verbatim});
  }
  return dialects;
}

struct Trial {
  Trial(formats::TextFile& file, const formats::Dialect& tried, uint64_t offset)
      : dialect(tried), reader(file, tried, offset) {}

  formats::Dialect dialect;
  TrialReader reader;
  bool fits = false;
};

TopOfTable find_header(std::list<Trial>& trials, uint64_t offset, const FieldNames& names) {
  TopOfTable best{trials.front().dialect, offset};
  size_t most_known = 0;
  for (int record = 0; record < kTriedRecords; ++record) {
    for (Trial& trial : trials) {
      if (!trial.reader.advance()) continue;
      const size_t known = names.count_known(trial.reader.fields());
      if (known <= most_known) continue;
      best = {trial.dialect, trial.reader.offset()};
      most_known = known;
      if (known >= names.size()) return best;
    }
  }
  // A data row may well hold one value that is also a column's name.
  if (2 * most_known <= names.size()) best.offset = offset;
  return best;
}

formats::Dialect find_fitting_dialect(std::list<Trial>& trials, const formats::TextFile& file,
                                      size_t width) {
  bool any_fitted = false;
  for (int record = 0; record < kTriedRecords && trials.size() > 1; ++record) {
    for (Trial& trial : trials)
      trial.fits = trial.reader.advance() && trial.reader.has_width(width);
    if (std::none_of(trials.begin(), trials.end(), std::mem_fn(&Trial::fits))) continue;
    any_fitted = true;
    trials.remove_if(std::not_fn(std::mem_fn(&Trial::fits)));
  }
  if (any_fitted && trials.size() > 1) {
    fail(ErrorCode::BadFile,
         "{} is ambiguous: both {} and {} cut its lines into {} fields. Name the right one with "
         "--delimiter.",
         file.name(), formats::shown_delimiter(trials.front().dialect.delimiter),
         formats::shown_delimiter(trials.back().dialect.delimiter), width);
  }
  return trials.front().dialect;
}

}  // namespace

FieldNames::FieldNames(const std::vector<plans::InputField>& fields) {
  for (uint32_t field = 0; field < fields.size(); ++field) {
    fields_.emplace(to_upper(trim_trailing_blanks(fields[field].name)), field);
  }
}

std::optional<uint32_t> FieldNames::find(formats::Field name) const {
  if (!is_valid_utf8(name)) return {};
  for (const std::string_view tried : {trim_trailing_blanks(name), expr::trim_blanks(name)}) {
    if (const auto found = fields_.find(to_upper(tried)); found != fields_.end()) {
      return found->second;
    }
  }
  return {};
}

size_t FieldNames::count_known(std::span<const formats::Field> record) const {
  return std::count_if(record.begin(), record.end(),
                       [&](formats::Field name) { return find(name).has_value(); });
}

bool TrialReader::advance() {
  // As far as a quoted value is followed.
  constexpr size_t kLookAhead = size_t{256} << 10;
  while (next_ < file_.size()) {
    offset_ = next_;
    formats::QuoteFault fault = split(file_.read_lines(offset_, 1));
    if (fault == formats::QuoteFault::NeverClosed) {
      fault = split(file_.read_lines(offset_, kLookAhead));
    }
    if (fault != formats::QuoteFault::None) {
      fields_.clear();
      next_ = file_.next_line_start(offset_ + 1);
      return true;
    }
    next_ += splitter_.position();
    if (!std::all_of(fields_.begin(), fields_.end(), is_blank)) return true;
  }
  return false;
}

formats::QuoteFault TrialReader::split(std::string_view lines) {
  splitter_.start(lines);
  const formats::SplitRecord counted = splitter_.split(nullptr, 0);
  if (counted.fault != formats::QuoteFault::None) return counted.fault;
  fields_.resize(counted.field_count);
  splitter_.start(lines.substr(0, splitter_.position()));
  return splitter_.split(fields_.data(), fields_.size()).fault;
}

bool TrialReader::has_width(size_t width) const {
  return fields_.size() == width || (fields_.size() == width + 1 && is_blank(fields_.back()));
}

TopOfTable find_top_of_table(formats::TextFile& file, uint64_t offset,
                             const plans::TextLayout& layout, const FieldNames& names) {
  std::list<Trial> trials;
  for (const formats::Dialect& dialect : candidate_dialects(layout)) {
    trials.emplace_back(file, dialect, offset);
  }
  if (layout.header) return find_header(trials, offset, names);
  // Every delimiter that a line lacks leaves it one field.
  if (names.size() == 1) return {trials.front().dialect, offset};
  return {find_fitting_dialect(trials, file, names.size()), offset};
}

}  // namespace ampsim::amp
