#pragma once

#include "pe/parser/statements/statement_syntax.hpp"
#include "pe/statements/context.hpp"

// Carries out each kind of statement, and fills in its result. Transactions and the statements of
// a macro are the session's business.
namespace ampsim::pe {

void run(const syntax::Query& query, StatementContext& context);

void run(const syntax::CreateTable& statement, StatementContext& context);
void run(const syntax::AlterTable& statement, StatementContext& context);
void run(const syntax::CreateIndex& statement, StatementContext& context);
void run(const syntax::DropIndex& statement, StatementContext& context);
void run(const syntax::CreateJoinIndex& statement, StatementContext& context);

void run(const syntax::CollectStatistics& statement, StatementContext& context);
void run(const syntax::DropStatistics& statement, StatementContext& context);
void run(const syntax::ShowStatistics& statement, StatementContext& context);
void help_statistics(const syntax::ObjectName& name, StatementContext& context);

void run(const syntax::CreateView& statement, StatementContext& context);
void run(const syntax::CreateMacro& statement, StatementContext& context);
void run(const syntax::Drop& statement, StatementContext& context);
void run(const syntax::Rename& statement, StatementContext& context);
void run(const syntax::Comment& statement, StatementContext& context);

void run(const syntax::DefineDatabase& statement, StatementContext& context);
void run(const syntax::DeleteDatabase& statement, StatementContext& context);
void drop_database(const std::string& name, StatementContext& context);

void run(const syntax::Show& statement, StatementContext& context);
void run(const syntax::Help& statement, StatementContext& context);

void run(const syntax::SetSession& statement, StatementContext& context);
void run(const syntax::SetQueryBand& statement, StatementContext& context);
void run(const syntax::QueryLogging& statement, StatementContext& context);

// Does some row meet the condition of an ABORT, or is there none?
bool must_roll_back(const syntax::TransactionControl& rollback, StatementContext& context);

}  // namespace ampsim::pe
