#include "pe/load/load.hpp"

#include "pe/changes/store_rows.hpp"
#include "pe/load/fastload.hpp"
#include "pe/load/file_query.hpp"
#include "pe/load/input_files.hpp"
#include "pe/load/record_mapping.hpp"
#include "pe/load/tolerant_load.hpp"
#include "pe/parser/cursor.hpp"
#include "pe/session/session.hpp"

namespace ampsim::pe {
namespace {

TablePointer find_target(const StatementContext& context, const std::string& text) {
  parser::Cursor cursor(text);
  const syntax::ObjectName name = cursor.expect_object_name("a table name");
  if (!cursor.at_end()) cursor.fail_expected("nothing after the table name");
  return context.table(name.database, name.name);
}

void check_delimiter(char delimiter) {
  if (delimiter == '"' || delimiter == '\n' || delimiter == '\r' ||
      static_cast<uint8_t>(delimiter) > 127) {
    fail(ErrorCode::BadSetting, "The delimiter must be ASCII, and no quote or line break.");
  }
}

ChangeCounts load_all_records(StatementContext& context, const TablePointer& table,
                              plans::FileScan scan) {
  scan.fields = map_record(*table, {}, context).fields;
  logical::ColumnMaker ids;
  logical::Query rows = query_files(context, std::move(scan), ids);
  return store_rows(context, table, std::move(rows), ids);
}

void load(StatementContext& context, const LoadRequest& request) {
  if (request.layout.delimiter) check_delimiter(*request.layout.delimiter);
  const TablePointer table = find_target(context, request.table);
  const InputFiles inputs(request.files, request.encoding);
  plans::FileScan scan{.files = inputs.files(), .layout = request.layout};
  if (request.fastload) return fastload(context, table, std::move(scan), request.fastload_options);

  const ChangeCounts counts =
      request.tolerance.most_errors == 0
          ? load_all_records(context, table, std::move(scan))
          : load_good_records(context, table, std::move(scan), request.tolerance);
  context.result.message = "Load completed. " + describe_added_rows(counts);
}

}  // namespace

StatementResult load_files(Session& session, const LoadRequest& request) {
  std::string description = "LOAD " + request.table + " FROM";
  for (const std::string& file : request.files) description += " " + file;
  return session.execute([&](StatementContext& context) { load(context, request); }, description);
}

}  // namespace ampsim::pe
