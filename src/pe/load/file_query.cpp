#include "pe/load/file_query.hpp"

#include <array>
#include <map>

#include "pe/statements/context.hpp"

namespace ampsim::pe {
namespace {

struct NamedType {
  std::string name;
  Type type;
};

std::vector<NamedType> output_of(const plans::FileScan& scan) {
  if (scan.output == plans::FileScanOutput::QuoteSurvey) {
    return {
        {"File", kInteger}, {"Amp", kInteger}, {"FromOutside", kByteInt}, {"FromInside", kByteInt}};
  }
  std::vector<NamedType> output;
  for (const plans::InputField& field : scan.fields) output.push_back({field.name, field.type});
  if (scan.output != plans::FileScanOutput::Rows) {
    output.push_back({"ErrorCode", kInteger});
    output.push_back({"ErrorFieldName", kRecordText});
    output.push_back({"DataParcel", kRecordText});
    output.push_back({"Place", kBigInt});
  }
  if (scan.output == plans::FileScanOutput::RowsAndReasons)
    output.push_back({"Reason", kRecordText});
  return output;
}

// No plan depends on it; EXPLAIN ANALYZE shows it.
double guess_rows(const plans::FileScan& scan) {
  constexpr double kUsualFieldBytes = 8;
  double bytes = 0;
  for (const plans::InputFile& file : scan.files) bytes += static_cast<double>(file.bytes);
  return std::max(1.0, bytes / (kUsualFieldBytes * static_cast<double>(scan.fields.size())));
}

logical::Query generate(plans::FileScan scan, logical::ColumnMaker& ids) {
  logical::Query query;
  logical::Generate source{.rows = guess_rows(scan)};
  for (const NamedType& column : output_of(scan)) {
    scan.types.push_back(column.type);
    source.columns.push_back(ids.make(column.type, column.name));
    query.columns.push_back(source.columns.back().reference());
  }
  source.source = std::move(scan);
  query.root.operation = std::move(source);
  return query;
}

// By file and AMP: whether the share ends inside quotes if it starts outside, and if inside.
using Survey = std::map<std::pair<size_t, uint32_t>, std::array<bool, 2>>;

Survey survey_quotes(StatementContext& context, plans::FileScan scan) {
  scan.output = plans::FileScanOutput::QuoteSurvey;
  logical::Request request;
  request.outputs.emplace_back(logical::Answer{generate(std::move(scan), request.columns)});
  const std::vector<Outcome> outcomes = context.runner.run(std::move(request));
  Survey survey;
  for (const Batch& batch : outcomes.front().rows) {
    for (size_t row = 0; row < batch.rows(); ++row) {
      const auto number = [&](size_t column) {
        return static_cast<uint32_t>(batch.column(column).value(row).integer());
      };
      survey[{number(0), number(1)}] = {number(2) != 0, number(3) != 0};
    }
  }
  return survey;
}

void mark_quoted_starts(StatementContext& context, plans::FileScan& scan) {
  const Survey survey = survey_quotes(context, scan);
  for (size_t file = 0; file < scan.files.size(); ++file) {
    bool inside = false;
    for (uint32_t amp = 0; amp < context.amp_count(); ++amp) {
      if (inside) scan.files[file].quoted_starts.push_back(amp);
      if (const auto found = survey.find({file, amp}); found != survey.end()) {
        inside = found->second[inside ? 1 : 0];
      }
    }
  }
}

}  // namespace

logical::Query query_files(StatementContext& context, plans::FileScan scan,
                           logical::ColumnMaker& ids) {
  if (scan.layout.quotes && context.amp_count() > 1) mark_quoted_starts(context, scan);
  return generate(std::move(scan), ids);
}

}  // namespace ampsim::pe
