#include <array>

#include "pe/parser/statements/rules.hpp"

// Teradata's statements that are not built, each with what to do instead.
namespace ampsim::pe::parser {
namespace {

struct Refusal {
  std::string_view phrase;
  std::string_view feature;
  std::string_view instead;
};

constexpr std::string_view kUseMacro =
    "Put the statements in a macro, or in a BTEQ script with .IF and .GOTO.";
constexpr std::string_view kUseBuiltInTypes = "Use the built-in types.";
constexpr std::string_view kUseLoad = "Bring the data in with 'ampsim load'.";
constexpr std::string_view kUseExplain = "EXPLAIN ANALYZE shows what each step and AMP did.";
constexpr std::string_view kLeaveOut = "Leave the statement out.";
constexpr std::string_view kUseDates = "Keep each period in two DATE columns.";
constexpr std::string_view kUseExpression = "Write its expression in the query or a view.";

// Whatever verb comes before them.
constexpr std::array kObjects{
    Refusal{"PROCEDURE", "A stored procedure", kUseMacro},
    Refusal{"TRIGGER", "A trigger", "Make the dependent change in the same request."},
    Refusal{"FUNCTION", "A user-defined function", kUseExpression},
    Refusal{"SPECIFIC", "A user-defined function", kUseExpression},
    Refusal{"FOREIGN TABLE", "A foreign table", kUseLoad},
    Refusal{"MULTISET FOREIGN TABLE", "A foreign table", kUseLoad},
    Refusal{"FOREIGN SERVER", "A foreign server", kUseLoad},
    Refusal{"AUTHORIZATION", "An authorization object", kUseLoad},
    Refusal{"TYPE", "A user-defined type", kUseBuiltInTypes},
    Refusal{"METHOD", "A user-defined type", kUseBuiltInTypes},
    Refusal{"CAST", "A user-defined cast", kUseBuiltInTypes},
    Refusal{"ORDERING", "A user-defined type", kUseBuiltInTypes},
    Refusal{"TRANSFORM", "A user-defined type", kUseBuiltInTypes},
    Refusal{"PROFILE", "A profile", "Give the limits in CREATE USER."},
    Refusal{"MAP", "A hash map", "Every table is on all AMPs; choose their number with --amps."},
    Refusal{"ZONE", "A secure zone", kLeaveOut},
    Refusal{"CONSTRAINT", "Row-level security", "Filter the rows in a view."},
    Refusal{"GLOP SET", "A GLOP set", kLeaveOut},
    Refusal{"GLOBAL TEMPORARY TRACE TABLE", "A trace table", "Use a volatile table."},
    Refusal{"REPLICATION", "Replication", kLeaveOut},
    Refusal{"SCHEMA", "A schema", "Use CREATE DATABASE."},
    Refusal{"SEQUENCE", "A sequence", "Number the rows with ROW_NUMBER() or SERIES."},
};

constexpr std::array kStatements{
    Refusal{"HELP CONSTRAINT", "HELP CONSTRAINT", "SHOW TABLE gives the constraints."},
    Refusal{"CALL", "A stored procedure", kUseMacro},
    Refusal{"DECLARE", "A stored procedure's variable or cursor", kUseMacro},
    Refusal{"ECHO", "ECHO", "Put the BTEQ command in the script itself."},
    Refusal{"BEGIN QUERY CAPTURE", "Query capture", kUseExplain},
    Refusal{"INSERT EXPLAIN", "Query capture", kUseExplain},
    Refusal{"DUMP EXPLAIN", "Query capture", kUseExplain},
    Refusal{"COLLECT DEMOGRAPHICS", "Query capture", "Use COLLECT STATISTICS."},
    Refusal{"INITIATE", "Index and partition analysis", "Try a design with 'ampsim compare'."},
    Refusal{"BEGIN LOGGING", "Access logging", kLeaveOut},
    Refusal{"END LOGGING", "Access logging", kLeaveOut},
    Refusal{"BEGIN ISOLATED LOADING", "Load isolation", kLeaveOut},
    Refusal{"END ISOLATED LOADING", "Load isolation", kLeaveOut},
    Refusal{"CHECKPOINT", "A permanent journal", "Copy the database's folder to keep its state."},
    Refusal{"RELEASE MLOAD", "MultiLoad", "Use 'ampsim load' into a staging table, then MERGE."},
    Refusal{"DEFINE JOB", "Teradata Parallel Transporter", kUseLoad},
    Refusal{"GIVE", "GIVE", "Name the owner in CREATE DATABASE ... FROM."},
    Refusal{"TRUNCATE", "TRUNCATE", "Use DELETE FROM the table."},
    Refusal{"SAVEPOINT", "A savepoint", "Use smaller transactions."},
    Refusal{"SHOW IN XML", "SHOW IN XML", "Use plain SHOW."},
    Refusal{"CURRENT VALIDTIME", "A temporal table", kUseDates},
    Refusal{"SEQUENCED", "A temporal table", kUseDates},
    Refusal{"NONSEQUENCED", "A temporal table", kUseDates},
    Refusal{"NONTEMPORAL", "A temporal table", kUseDates},
    Refusal{"VALIDTIME", "A temporal table", kUseDates},
    Refusal{"TRANSACTIONTIME", "A temporal table", kUseDates},
};

}  // namespace

void refuse_missing_statement(const Cursor& cursor) {
  for (const Refusal& refusal : kStatements) {
    if (cursor.at(refusal.phrase)) cursor.refuse(refusal.feature, refusal.instead);
  }
  if (!cursor.at_any({"CREATE", "REPLACE", "DROP", "ALTER", "RENAME", "MODIFY", "SHOW", "HELP"})) {
    return;
  }
  for (const Refusal& refusal : kObjects) {
    if (cursor.at(refusal.phrase, 1)) cursor.refuse(refusal.feature, refusal.instead);
  }
}

}  // namespace ampsim::pe::parser
