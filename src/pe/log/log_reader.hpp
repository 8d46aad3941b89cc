#pragma once

#include "pe/log/query_log.hpp"
#include "pe/log/step_outline.hpp"

// The query log as values, for the tuning commands. Reading it this way logs nothing.
namespace ampsim::pe {

struct LoggedObject {
  std::string database;
  std::string name;
  std::string kind;  // As in DBQLObjTbl: Tab, JIx, Viw, Mac or DB.
};

struct LoggedStatement {
  uint64_t query_id = 0;
  uint64_t session_number = 0;
  std::string user;
  std::string default_database;
  std::string query_band;
  std::string type;  // As in DBQLogTbl: Select, Insert and so on.
  std::string sql;   // All of it.
  int error_code = 0;
  std::string error_text;
  int64_t start_time = 0;  // Microseconds since 1970.
  double parser_seconds = 0;
  uint64_t result_rows = 0;
  Figures figures;
  uint64_t max_amp_io = 0;
  uint64_t amp_steps = 0;  // How many AMPs' meters its steps have between them.
  std::vector<LoggedObject> objects;
};

// A step that was only explained, or never reached, has no runs and no figures.
struct LoggedStep {
  StepOutline outline;  // Has no inputs or output if a version before outlines logged the step.
  std::string text;     // Its words in EXPLAIN.
  uint64_t runs = 0;
  double wall_seconds = 0;
  double wait_seconds = 0;
  uint64_t bytes_sent = 0;
  uint64_t active_amps = 0;
  // Of CPU, rows read and kept, I/O and spool written. The most rows read are not logged.
  plans::AmpMeters total;
  plans::AmpMeters most;
  std::vector<plans::HotKey> hot_keys;
  std::vector<plans::AmpMeters> amps;  // Empty once the log has needed their room.
};

// In the order of their ids.
std::vector<LoggedStatement> read_statements(QueryLog& log, uint64_t first_query_id = 0,
                                             uint64_t last_query_id = INT64_MAX);
std::vector<LoggedStep> read_steps(QueryLog& log, uint64_t query_id);

}  // namespace ampsim::pe
