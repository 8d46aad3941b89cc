#pragma once

#include "core/settings.hpp"
#include "pe/catalog/open_database.hpp"
#include "pe/parser/statements/statement_syntax.hpp"
#include "pe/statements/logon.hpp"

namespace ampsim::pe {

// Where a session stands, apart from the database's contents.
struct SessionState {
  Logon logon;
  Settings settings;
  int open_transactions = 0;        // Teradata mode: the BTs that no ET has matched yet.
  bool follows_definition = false;  // Inside a BT, after a statement that only ET may follow.

  bool is_ansi() const { return settings.session_mode == SessionMode::Ansi; }
};

// Decides when the work of one request commits, and how much a failure undoes.
//
//                  commits                            a failure undoes
//   Teradata mode  each request, or at the last ET    the whole transaction
//   ANSI mode      at COMMIT                          the request
class Transaction {
 public:
  Transaction(OpenDatabase& database, SessionState& state);

  // Fails if the statement may not come next.
  void admit(const syntax::Statement::Body& statement, bool plan_only);

  // BT, ET, COMMIT, or a rollback whose condition holds. Gives the statement's message.
  std::string control(const syntax::TransactionControl& statement);
  // Has the latest control() committed or rolled back, so that no failure can undo earlier work?
  bool is_settled() const { return is_settled_; }

  void finish_request();
  // Gives whether earlier requests were undone too.
  bool fail_request(const TablePointer& kept);

  void commit();
  void roll_back(const TablePointer& kept = nullptr);

 private:
  void forget_transaction();

  OpenDatabase& database_;
  SessionState& state_;
  OpenDatabase::Savepoint request_start_;
  Logon logon_at_start_;
  bool is_settled_ = false;
};

}  // namespace ampsim::pe
