#include "pe/changes/changes.hpp"

#include "pe/changes/statements.hpp"

namespace ampsim::pe {

void run_change(const syntax::ChangeStatement& statement, StatementContext& context) {
  std::visit([&](const auto& form) { changes::run(form, context); }, statement.form);
}

}  // namespace ampsim::pe
