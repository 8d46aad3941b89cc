#include "pe/session/session.hpp"

#include "pe/parser/quoting.hpp"
#include "pe/session/request_run.hpp"

namespace ampsim::pe {

struct Session::State {
  State(Dispatcher& dispatcher, const DatabaseOptions& options, const Settings& settings)
      : dispatcher(dispatcher),
        database(dispatcher, options.folder, options.amp_count, settings.query_log_size),
        session{.settings = settings} {}

  RequestRun& start_request() { return latest.emplace(dispatcher, database, session); }

  void start_logon(std::string_view name) {
    const DatabasePointer user = database.catalog().find_database(name);
    const DatabasePointer home = user ? user : database.catalog().find_database(kDefaultUser);
    session.logon = {
        .user = user ? user->name : std::string(name),
        .default_database = home->default_database.empty() ? home->name : home->default_database,
        .session_number = session.logon.session_number + 1};
  }

  Dispatcher& dispatcher;
  OpenDatabase database;
  SessionState session;
  std::vector<SessionState> before_trials;
  std::optional<RequestRun> latest;
};

Session::Session(Dispatcher& dispatcher, const DatabaseOptions& options, const Settings& settings)
    : state_(std::make_unique<State>(dispatcher, options, settings)) {
  state_->session.logon.session_number = state_->database.query_log().last_session_number();
  state_->start_logon(kDefaultUser);
}

Session::~Session() {
  log_off();
}

std::vector<StatementResult> Session::execute(const RequestText& request) {
  return state_->start_request().run(request);
}

StatementResult Session::execute(const std::function<void(StatementContext&)>& statement,
                                 std::string_view description) {
  return state_->start_request().run(statement, description);
}

std::vector<std::string> Session::plan_of(uint64_t query_id) const {
  return state_->latest ? state_->latest->plan_of(query_id) : std::vector<std::string>();
}

std::span<const plans::StepRecord> Session::steps_of(uint64_t query_id) const {
  return state_->latest ? state_->latest->steps_of(query_id) : std::span<const plans::StepRecord>();
}

void Session::log_on(std::string_view user) {
  log_off();
  if (!user.empty()) state_->start_logon(user);
}

bool Session::log_off() {
  OpenDatabase& database = state_->database;
  const bool loses_changes = database.has_uncommitted_changes();
  Transaction transaction(database, state_->session);
  transaction.roll_back();
  for (const TablePointer& table : database.catalog().tables()) {
    if (table->kind == TableKind::Volatile) database.replace(table, {});
    if (table->kind == TableKind::GlobalTemporary) database.replace(table, empty_table(*table));
  }
  // This cannot fail, since it changes nothing that the catalog file holds.
  transaction.commit();
  state_->start_logon(kDefaultUser);
  return loses_changes;
}

void Session::set_mode(SessionMode mode) {
  if (mode == this->mode()) return;
  if (state_->session.open_transactions > 0 || state_->database.has_uncommitted_changes()) {
    fail(ErrorCode::BadSetting, "The session's mode cannot change inside a transaction.");
  }
  state_->session.settings.session_mode = mode;
}

SessionMode Session::mode() const {
  return state_->session.settings.session_mode;
}

Settings& Session::settings() {
  return state_->session.settings;
}

Logon& Session::logon() {
  return state_->session.logon;
}

const Catalog& Session::catalog() const {
  return state_->database.catalog();
}

QueryLog& Session::query_log() {
  return state_->database.query_log();
}

std::map<std::string, TablePointer> Session::tables() const {
  std::map<std::string, TablePointer> tables;
  for (const TablePointer& table : state_->database.catalog().tables()) {
    tables[parser::quoted_name(table->database, table->name)] = table;
  }
  return tables;
}

uint32_t Session::amp_count() const {
  return state_->database.amp_count();
}

Session::Trial::Trial(Session& session) : session_(session) {
  State& state = *session_.state_;
  state.database.begin_trial();
  state.before_trials.push_back(state.session);
}

Session::Trial::~Trial() {
  State& state = *session_.state_;
  state.database.end_trial();
  state.session = std::move(state.before_trials.back());
  state.before_trials.pop_back();
}

}  // namespace ampsim::pe
