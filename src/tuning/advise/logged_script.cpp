#include "tuning/advise/logged_script.hpp"

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "tuning/advise/sql/rewrite.hpp"
#include "tuning/advise/sql/statement_texts.hpp"
#include "tuning/report/sql_pattern.hpp"

namespace ampsim::tuning::advise {
namespace {

using pe::LoggedObject;
using pe::LoggedStatement;

constexpr size_t kMostRepeats = 32;

bool ran_out_of_spool(const LoggedStatement& statement) {
  return statement.error_code == static_cast<int>(ErrorCode::NoSpoolSpace);
}

bool names(const LoggedStatement& statement, const LoggedObject& object) {
  return std::ranges::any_of(statement.objects, [&](const LoggedObject& each) {
    return same_name(each.database, object.database) && same_name(each.name, object.name);
  });
}

// Of two runs of one pattern the later is nearer to today's data, unless it did far less.
bool is_as_telling(const LoggedStatement& later, const LoggedStatement& earlier) {
  return later.sql == earlier.sql || 2 * later.figures.io_count >= earlier.figures.io_count;
}

class Surroundings {
 public:
  Surroundings(const LoggedStatement& statement, std::span<const LoggedStatement> log,
               pe::Session& session)
      : statement_(statement), log_(log), session_(session) {}

  LoggedScript script();

 private:
  bool changes(const LoggedStatement& other, const LoggedObject& table) const;
  std::vector<const LoggedStatement*> history_of(const LoggedObject& target) const;
  std::vector<std::string> remake_lost_tables(const LoggedStatement& subject,
                                              const LoggedObject* target) const;
  void restore_target(const LoggedObject& target, const LoggedStatement* previous,
                      LoggedScript& script) const;

  const LoggedStatement& statement_;
  std::span<const LoggedStatement> log_;
  pe::Session& session_;
};

// A statement that is not understood may change whatever it names.
bool Surroundings::changes(const LoggedStatement& other, const LoggedObject& table) const {
  if (other.error_code != 0 || other.type == "Select" || !names(other, table)) return false;
  const std::vector<std::string> texts =
      statement_texts({other.sql}, session_.catalog(), session_.logon());
  if (texts.size() != 1) return true;
  if (texts[0].empty()) return false;
  const auto target = Outline(texts[0], session_.catalog(), session_.logon()).target_name();
  return !target || same_name(target->name, table.name);
}

// What was done to the target since the statement's sources last changed, up to its next change.
std::vector<const LoggedStatement*> Surroundings::history_of(const LoggedObject& target) const {
  std::vector<const LoggedStatement*> history{&statement_};
  size_t repeats = 1;
  for (const LoggedStatement* other = &statement_; other-- != log_.data();) {
    const auto changes_source = [&](const LoggedObject& object) {
      return &object != &target && changes(*other, object);
    };
    if (std::ranges::any_of(statement_.objects, changes_source)) break;
    if (other->error_code != 0 || !names(*other, target)) continue;
    if (other->type == "Load" || (other->sql == statement_.sql && ++repeats > kMostRepeats)) break;
    history.insert(history.begin(), other);
  }
  for (const LoggedStatement& other : log_.subspan(&statement_ - log_.data() + 1)) {
    if (!changes(other, target)) continue;
    if (other.session_number == statement_.session_number && other.type != "Load")
      history.push_back(&other);
    break;
  }
  return history;
}

// Volatile and dropped tables are made again by the statements that made them.
std::vector<std::string> Surroundings::remake_lost_tables(const LoggedStatement& subject,
                                                          const LoggedObject* target) const {
  std::vector<LoggedObject> lost;
  const auto note_lost = [&](const LoggedStatement& user, const LoggedObject* made) {
    for (const LoggedObject& object : user.objects) {
      const bool is_made = made != nullptr && same_name(object.name, made->name);
      if (!is_made && !pe::exists(session_.catalog().find(object.database, object.name)))
        lost.push_back(object);
    }
  };
  note_lost(subject, subject.type == "Create Table" ? target : nullptr);
  std::vector<std::string> texts;
  for (const LoggedStatement* other = &subject; !lost.empty() && other-- != log_.data();) {
    const auto found =
        std::ranges::find_if(lost, [&](const auto& table) { return changes(*other, table); });
    if (found == lost.end()) continue;
    const LoggedObject table = *found;
    texts.insert(texts.begin(), other->sql);
    note_lost(*other, &table);
    if (!other->type.starts_with("Create")) continue;
    std::erase_if(lost, [&](const LoggedObject& each) { return same_name(each.name, table.name); });
  }
  return texts;
}

void Surroundings::restore_target(const LoggedObject& target, const LoggedStatement* previous,
                                  LoggedScript& script) const {
  const pe::TablePointer table = session_.catalog().find_table(target.database, target.name);
  if (!table) return;
  if (statement_.type == "Create Table") {
    const std::string old_name = unused_name(table->name + "_old", [&](const std::string& name) {
      return pe::exists(session_.catalog().find(table->database, name));
    });
    script.before.push_back(fmt::format("RENAME TABLE {} TO {}", name_sql(*table),
                                        name_sql(syntax::ObjectName{table->database, old_name})));
    script.fix_prefix = script.before.back() + ";\n";
    script.caveat = fmt::format("The table that the logged statement made stays as {}.", old_name);
  } else if (previous != nullptr && previous->type == "Delete") {
    script.before.push_back(previous->sql);
    script.caveat =
        fmt::format("It was proved after the DELETE from {} that came before it.", table->name);
  } else if (statement_.type == "Insert" && table->row_count() == statement_.result_rows) {
    script.before.push_back("DELETE FROM " + name_sql(*table));
    script.caveat =
        fmt::format("It was proved with {} empty, as the logged statement found it.", table->name);
  }
}

LoggedScript Surroundings::script() {
  LoggedStatement succeeding = statement_;
  succeeding.error_code = 0;
  const auto target = std::ranges::find_if(
      statement_.objects, [&](const auto& each) { return changes(succeeding, each); });
  if (target == statement_.objects.end()) {
    return {remake_lost_tables(statement_, nullptr), &statement_};
  }
  // Loads that repeat are understood from the first of them.
  const std::vector<const LoggedStatement*> history = history_of(*target);
  const bool is_load = statement_.type == "Insert" || statement_.type == "Create Table";
  const auto subject = std::ranges::find_if(history, [&](const LoggedStatement* each) {
    return is_load ? each->sql == statement_.sql : each == &statement_;
  });
  LoggedScript script{remake_lost_tables(**subject, &*target), *subject};
  restore_target(*target, subject == history.begin() ? nullptr : subject[-1], script);
  for (auto next = subject + 1; next != history.end(); ++next) script.after.push_back((*next)->sql);
  return script;
}

}  // namespace

bool is_query_or_change(const LoggedStatement& statement) {
  constexpr std::string_view kTypes[]{"Select", "Insert",     "Update",
                                      "Delete", "Merge Into", "Create Table"};
  return statement.figures.active_amps > 0 && std::ranges::count(kTypes, statement.type) > 0;
}

std::vector<const LoggedStatement*> worst_statements(std::span<const LoggedStatement> log,
                                                     size_t count) {
  struct Group {
    const LoggedStatement* example = nullptr;
    double seconds = 0;
  };
  std::map<std::string, Group> groups;
  for (const LoggedStatement& statement : log) {
    const bool is_broken = statement.error_code != 0 && !ran_out_of_spool(statement);
    if (is_broken || !is_query_or_change(statement)) continue;
    Group& group = groups[pattern_of(statement.sql).key];
    group.seconds += statement.figures.critical_path_seconds;
    if (group.example == nullptr || is_as_telling(statement, *group.example))
      group.example = &statement;
  }
  std::vector<Group> ranked;
  for (const auto& entry : groups) ranked.push_back(entry.second);
  std::ranges::sort(ranked, std::greater(), [](const Group& group) {
    const LoggedStatement& example = *group.example;
    const bool makes_up_rows = example.type == "Create Table" && example.objects.size() == 1;
    return std::tuple(ran_out_of_spool(example), !makes_up_rows, group.seconds);
  });
  std::vector<const LoggedStatement*> worst;
  for (size_t index = 0; index < std::min(count, ranked.size()); ++index)
    worst.push_back(ranked[index].example);
  return worst;
}

LoggedScript script_around(const LoggedStatement& statement, std::span<const LoggedStatement> log,
                           pe::Session& session) {
  return Surroundings(statement, log, session).script();
}

}  // namespace ampsim::tuning::advise
