#include "pe/session/transaction.hpp"

#include "core/error.hpp"

namespace ampsim::pe {
namespace {

using Action = syntax::TransactionControl::Action;

constexpr ErrorCode kUserAbortWithMessage{3513};

template <class... Kinds, class Variant>
bool is_one_of(const Variant& value) {
  return (std::holds_alternative<Kinds>(value) || ...);
}

bool is_definition(const syntax::Statement::Body& body) {
  using namespace syntax;
  if (const auto* change = std::get_if<ChangeStatement>(&body)) {
    return is_one_of<CreateErrorTable, DropErrorTable>(change->form);
  }
  return is_one_of<CreateTable, AlterTable, CreateIndex, DropIndex, CreateView, CreateJoinIndex,
                   CreateMacro, DefineDatabase, DeleteDatabase, Drop, Rename>(body);
}

}  // namespace

Transaction::Transaction(OpenDatabase& database, SessionState& state)
    : database_(database),
      state_(state),
      request_start_(database.savepoint()),
      logon_at_start_(state.logon) {}

void Transaction::admit(const syntax::Statement::Body& statement, bool plan_only) {
  const auto* control = std::get_if<syntax::TransactionControl>(&statement);
  if (state_.follows_definition && (!control || control->action == Action::Begin)) {
    fail(ErrorCode::StatementAfterDefinition, "Inside BT, only ET may follow a DDL statement.");
  }
  if (state_.open_transactions > 0 && !plan_only && is_definition(statement)) {
    state_.follows_definition = true;
  }
}

std::string Transaction::control(const syntax::TransactionControl& statement) {
  is_settled_ = false;
  if (statement.action == Action::RollBack) {
    // A plain ROLLBACK is the usual way to end an ANSI transaction; any other is a failure.
    const bool fails = !state_.is_ansi() || statement.condition || !statement.message.empty();
    roll_back();
    if (!statement.message.empty()) throw Error(kUserAbortWithMessage, statement.message);
    if (fails) fail(ErrorCode::UserAbort, "User-generated transaction ABORT.");
    is_settled_ = true;
    return "ROLLBACK done.";
  }
  if (state_.is_ansi() != (statement.action == Action::Commit)) {
    throw Error(ErrorCode::Syntax,
                state_.is_ansi()
                    ? "Syntax error: BT and ET are not allowed in ANSI mode. Use COMMIT."
                    : "Syntax error: COMMIT is not allowed in Teradata mode. Use BT and ET, "
                      "or --set session.mode=ansi.");
  }
  if (statement.action == Action::Begin) {
    ++state_.open_transactions;
    return "Begin transaction accepted.";
  }
  if (statement.action == Action::End && state_.open_transactions == 0) {
    fail(ErrorCode::ExtraEndTransaction, "Too many END TRANSACTION statements.");
  }
  if (state_.is_ansi() || --state_.open_transactions == 0) {
    commit();
    is_settled_ = true;
  }
  return state_.is_ansi() ? "COMMIT done." : "End transaction accepted.";
}

void Transaction::finish_request() {
  if (!state_.is_ansi() && state_.open_transactions == 0) commit();
}

bool Transaction::fail_request(const TablePointer& kept) {
  state_.logon = logon_at_start_;
  if (state_.is_ansi()) {
    database_.roll_back_to(request_start_, kept);
    return false;
  }
  const bool was_explicit = state_.open_transactions > 0;
  roll_back(kept);
  if (kept) commit();
  return was_explicit;
}

void Transaction::commit() {
  try {
    database_.commit();
  } catch (...) {
    roll_back();
    throw;
  }
  forget_transaction();
}

void Transaction::roll_back(const TablePointer& kept) {
  database_.roll_back_to(database_.last_commit(), kept);
  forget_transaction();
}

void Transaction::forget_transaction() {
  request_start_ = database_.savepoint();
  state_.open_transactions = 0;
  state_.follows_definition = false;
  state_.logon.transaction_query_band.clear();
  logon_at_start_ = state_.logon;
}

}  // namespace ampsim::pe
