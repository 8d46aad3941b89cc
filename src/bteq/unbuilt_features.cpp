#include "bteq/unbuilt_features.hpp"

#include <vector>

#include "bteq/words.hpp"
#include "core/error.hpp"
#include "core/nearest_name.hpp"

namespace ampsim::bteq {
namespace {

constexpr std::string_view kLoaderRefusal =
    "MultiLoad, TPump and FastExport scripts are not supported. Load with a FastLoad script or "
    "'ampsim load' and apply changes with MERGE; export with .EXPORT or 'ampsim export'.";
constexpr std::string_view kTransporterRefusal =
    "Teradata Parallel Transporter (TPT) scripts are not supported. Use a FastLoad script, "
    "'ampsim load' or 'ampsim export'.";

}  // namespace

std::string_view foreign_tool_refusal(std::string_view text, bool is_command) {
  Words words(text);
  if (is_command) {
    const bool is_foreign =
        is_one_of(words.peek(), {"LOGTABLE", "LAYOUT", "FIELD", "FILLER", "DML", "TABLE", "ACCEPT",
                                 "ROUTE", "SYSTEM", "DISPLAY"}) ||
        (words.accept("IMPORT") && words.accept("INFILE")) ||
        (words.accept("EXPORT") && words.accept("OUTFILE"));
    return is_foreign ? kLoaderRefusal : "";
  }
  if (words.accept("BEGIN") || words.accept("END") || words.accept("RELEASE")) {
    if (!words.accept("IMPORT")) words.accept("DELETE");
    return is_one_of(words.peek(), {"MLOAD", "LOAD", "EXPORT"}) ? kLoaderRefusal : "";
  }
  const bool is_job = words.accept("USING") ? words.accept("CHARACTER") || words.accept("CHAR")
                                            : words.accept("DEFINE") && words.accept("JOB");
  return is_job ? kTransporterRefusal : "";
}

bool is_idle_option(std::string_view name) {
  return is_one_of(
      name,
      {"AUTOKEYRETRIEVE", "CHARSET", "CONNECTTIMEOUT", "DECIMALDIGITS", "ECHOREQ",   "ENCRYPTION",
       "EXITONDELAY",     "FORMAT",  "FORMCHAR",       "FULLYEAR",      "LOGDATA",   "LOGMECH",
       "LOGONPROMPT",     "NOTIFY",  "PACK",           "PAGELENGTH",    "RETCANCEL", "RETRY",
       "SESSIONS",        "TDP",     "WIDTH"});
}

bool is_layout_option(std::string_view name) {
  return is_one_of(
      name, {"INDICDATA", "OMIT", "PAGEBREAK", "SKIPDOUBLE", "SKIPLINE", "SUPPRESS", "UNDERLINE"});
}

void refuse_command(std::string_view name) {
  if (name == "COMPILE") {
    fail(ErrorCode::NotSupported,
         ".COMPILE is not supported, since stored procedures are not. Use a macro or a script.");
  }
  const std::vector<std::string> commands{"ELSE", "ELSEIF", "ENDIF",  "EXIT",   "EXPORT", "GOTO",
                                          "IF",   "IMPORT", "LABEL",  "LOGOFF", "LOGON",  "OS",
                                          "QUIT", "REMARK", "REPEAT", "RUN",    "SET"};
  fail(ErrorCode::NotSupported,
       "The BTEQ command or option {} is not supported; docs/bteq.md lists those that are.{}", name,
       suggest_nearest(name, commands));
}

}  // namespace ampsim::bteq
