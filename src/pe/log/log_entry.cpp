#include "pe/log/log_entry.hpp"

#include <algorithm>
#include <cctype>

#include "core/overloaded.hpp"
#include "core/text.hpp"

namespace ampsim::pe {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

StatementKind kind_of_change(const syntax::ChangeStatement& change) {
  using namespace syntax;
  return std::visit(Overloaded{[](const Update&) {
                                 return StatementKind{"Update", "DML Update"};
                               },
                               [](const Delete&) {
                                 return StatementKind{"Delete", "DML Delete"};
                               },
                               [](const Merge&) {
                                 return StatementKind{"Merge Into", "DML Update"};
                               },
                               [](const CreateErrorTable&) {
                                 return StatementKind{"Create Table", "DDL Create"};
                               },
                               [](const DropErrorTable&) {
                                 return StatementKind{"Drop Table", "DDL Drop"};
                               },
                               [](const auto&) {
                                 return StatementKind{"Insert", "DML Insert"};
                               }},
                    change.form);
}

StatementKind kind_of_control(const syntax::TransactionControl& control) {
  using Action = syntax::TransactionControl::Action;
  switch (control.action) {
    case Action::Begin: return {"Begin Transaction", "Other"};
    case Action::End: return {"End Transaction", "Other"};
    case Action::Commit: return {"Commit Work", "Other"};
    default: return {"Abort", "Other"};
  }
}

StatementKind kind_of_drop(const syntax::Drop& drop) {
  switch (drop.kind) {
    case syntax::ObjectKind::View: return {"Drop View", "DDL Drop"};
    case syntax::ObjectKind::Macro: return {"Drop Macro", "DDL Drop"};
    case syntax::ObjectKind::JoinIndex: return {"Drop Join Index", "DDL Drop"};
    case syntax::ObjectKind::Database: return {"Drop Database", "DDL Drop"};
    default: return {"Drop Table", "DDL Drop"};
  }
}

StatementKind kind_of_database(const syntax::DefineDatabase& database) {
  if (database.is_user)
    return database.is_new ? StatementKind{"Create User", "DDL Create"}
                           : StatementKind{"Modify User", "DDL Alter"};
  return database.is_new ? StatementKind{"Create Database", "DDL Create"}
                         : StatementKind{"Modify Database", "DDL Alter"};
}

size_t find_word(std::string_view text, std::string_view word, size_t from) {
  const auto found = std::search(text.begin() + from, text.end(), word.begin(), word.end(),
                                 [](char left, char right) { return ascii_upper(left) == right; });
  return found == text.end() ? std::string_view::npos : found - text.begin();
}

// Comments count too, since a script's old logon is often left in one.
void hide_after(std::string_view word, bool through_the_end, std::string& text) {
  for (size_t at = find_word(text, word, 0); at != text.npos; at = find_word(text, word, at)) {
    at += word.size();
    const size_t next = std::min(text.find_first_not_of(kBlanks, at), text.size());
    // A longer name, as in q.LogonDateTime, is no command.
    const bool is_harmless =
        word == "PASSWORD" ? text[next] != '='
                           : std::isalnum(static_cast<uint8_t>(text[at])) != 0 || text[at] == '_';
    if (is_harmless && !through_the_end) continue;
    text.replace(at, through_the_end ? text.npos : text.find('\n', next) - at, " ***");
  }
}

}  // namespace

StatementKind kind_of(const syntax::Statement::Body& statement) {
  using namespace syntax;
  using Kind = StatementKind;
  return std::visit(
      Overloaded{[](const Query&) {
                   return Kind{"Select", "Select"};
                 },
                 [](const ChangeStatement& change) { return kind_of_change(change); },
                 [](const TransactionControl& control) { return kind_of_control(control); },
                 [](const Drop& drop) { return kind_of_drop(drop); },
                 [](const DefineDatabase& database) { return kind_of_database(database); },
                 [](const CreateTable&) {
                   return Kind{"Create Table", "DDL Create"};
                 },
                 [](const CreateIndex&) {
                   return Kind{"Create Index", "DDL Create"};
                 },
                 [](const CreateView&) {
                   return Kind{"Create View", "DDL Create"};
                 },
                 [](const CreateJoinIndex&) {
                   return Kind{"Create Join Index", "DDL Create"};
                 },
                 [](const CreateMacro&) {
                   return Kind{"Create Macro", "DDL Create"};
                 },
                 [](const AlterTable&) {
                   return Kind{"Alter Table", "DDL Alter"};
                 },
                 [](const Rename&) {
                   return Kind{"Rename", "DDL Alter"};
                 },
                 [](const Comment&) {
                   return Kind{"Comment", "DDL Alter"};
                 },
                 [](const DropIndex&) {
                   return Kind{"Drop Index", "DDL Drop"};
                 },
                 [](const DeleteDatabase&) {
                   return Kind{"Delete Database", "DDL Drop"};
                 },
                 [](const CollectStatistics&) {
                   return Kind{"Collect Statistics", "Other"};
                 },
                 [](const DropStatistics&) {
                   return Kind{"Drop Statistics", "Other"};
                 },
                 [](const ExecuteMacro&) {
                   return Kind{"Execute Macro", "Other"};
                 },
                 [](const SetQueryBand&) {
                   return Kind{"Set Query_Band", "Other"};
                 },
                 [](const SetSession&) {
                   return Kind{"Set Session", "Other"};
                 },
                 [](const QueryLogging&) {
                   return Kind{"Query Logging", "Other"};
                 },
                 [](const Help&) {
                   return Kind{"Help", "Other"};
                 },
                 [](const Show&) {
                   return Kind{"Show", "Other"};
                 },
                 [](const ShowStatistics&) {
                   return Kind{"Show", "Other"};
                 },
                 [](const auto&) {
                   return Kind{"Other", "Other"};
                 }},
      statement);
}

std::string loggable_text(std::string_view text, const StatementKind& kind) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  std::string result = as_valid_utf8(text.substr(0, text.find_last_not_of(kBlanks) + 1));
  // In these a password may be spelled in any way, and run over several lines.
  const bool may_hold_password = kind.type == kUnparsed.type || kind.type.ends_with(" User") ||
                                 kind.type.ends_with(" Database");
  hide_after("PASSWORD", may_hold_password, result);
  hide_after(kind.type == kUnparsed.type ? "LOGON" : ".LOGON", may_hold_password, result);
  return result;
}

}  // namespace ampsim::pe
