#pragma once

#include "pe/parser/change_syntax.hpp"
#include "pe/statements/context.hpp"

// One function for each form of syntax::ChangeStatement.
namespace ampsim::pe::changes {

void run(const syntax::InsertRow& insert, StatementContext& context);
void run(const syntax::InsertSelect& insert, StatementContext& context);
void run(const syntax::Update& update, StatementContext& context);
void run(const syntax::Delete& deletion, StatementContext& context);
void run(const syntax::Merge& merge, StatementContext& context);
void run(const syntax::CreateErrorTable& creation, StatementContext& context);
void run(const syntax::DropErrorTable& drop, StatementContext& context);

}  // namespace ampsim::pe::changes
