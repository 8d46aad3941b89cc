#include "tuning/study/definition/subject.hpp"

#include <algorithm>
#include <set>

#include "bteq/words.hpp"
#include "core/nearest_name.hpp"
#include "tuning/cases.hpp"
#include "tuning/shipped_files.hpp"

namespace ampsim::tuning::study {
namespace {

namespace fs = std::filesystem;

// A workload's scripts by their paths inside its folder.
using WorkloadFiles = std::map<fs::path, std::string>;

constexpr const char* kSetupFiles[] = {"schema.sql", "data.sql", "statistics.sql", "setup.sql"};

WorkloadFiles read_workload_folder(const fs::path& folder) {
  WorkloadFiles files;
  for (const char* name : kSetupFiles) {
    if (fs::exists(folder / name)) files[name] = bteq::read_file(folder / name);
  }
  if (!fs::is_directory(folder / "queries")) return files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "queries")) {
    const fs::path& path = entry.path();
    if (path.extension() != ".sql" || path.filename().string().starts_with('.')) continue;
    files["queries" / path.filename()] = bteq::read_file(path);
  }
  return files;
}

std::map<std::string, WorkloadFiles> shipped_workloads() {
  constexpr std::string_view kFolder = "workloads/";
  std::map<std::string, WorkloadFiles> workloads;
  for (const ShippedFile& file : shipped_files()) {
    if (!file.path.starts_with(kFolder)) continue;
    const std::string_view path = file.path.substr(kFolder.size());
    const size_t slash = path.find('/');
    workloads[std::string(path.substr(0, slash))][path.substr(slash + 1)] = file.text;
  }
  return workloads;
}

WorkloadFiles find_workload(const TomlSection& file, const std::string& name,
                            const fs::path& folder) {
  // A built-in one comes first, so that a shipped study means the same beside any folder.
  std::vector<std::string> names;
  for (auto& [shipped, files] : shipped_workloads()) {
    if (shipped == name) return std::move(files);
    names.push_back(shipped);
  }
  if (fs::is_directory(folder / name)) return read_workload_folder(folder / name);
  file.refuse("workload", fmt::format("is '{}', which is neither built in nor a folder.{}", name,
                                      suggest_nearest(name, names, true)));
}

void add_workload(const WorkloadFiles& files, Study& study) {
  for (const char* name : kSetupFiles) {
    if (files.contains(name)) study.setup.push_back({name, files.at(name)});
  }
  for (const auto& [path, text] : files) {
    if (path.parent_path() == "queries") study.scripts.push_back({path.stem(), text});
  }
}

void add_case(const std::string& name, Study& study) {
  const Experiment experiment = read_case(name).experiment;
  study.case_name = name;
  study.setup = {experiment.setup};
  study.scripts = {{"before", experiment.before.text}, {"after", experiment.after.text}};
}

void keep_only(const TomlSection& file, std::vector<Script>& scripts) {
  std::vector<std::string> names;
  for (const Script& script : scripts) {
    if (std::count(names.begin(), names.end(), script.name) > 0) {
      file.refuse("scripts", fmt::format("gives a second script named '{}'.", script.name));
    }
    names.push_back(script.name);
  }
  if (!file.has("only")) return;
  std::vector<Script> kept;
  for (const std::string& name : file.texts("only")) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
      file.refuse("only", fmt::format("lists '{}', which is none of the scripts.{}", name,
                                      suggest_nearest(name, names, true)));
    }
    kept.push_back(scripts[found - names.begin()]);
  }
  scripts = std::move(kept);
}

std::vector<Script> all_scripts(const Study& study) {
  std::vector<Script> scripts = study.setup;
  scripts.insert(scripts.end(), study.scripts.begin(), study.scripts.end());
  return scripts;
}

// Gives whether the script runs further files, which are read only then.
bool check_script(const Script& script, const bteq::Variables& variables) {
  bool runs_files = false;
  bteq::ScriptReader reader(bteq::lines_of_text(script.text), variables);
  while (const std::optional<bteq::Instruction> instruction = reader.next()) {
    if (!instruction->unset_variable.empty()) {
      fail(ErrorCode::BadSetting,
           "Line {} of {} names ${{{}}}, which has no value. Give it one under [variables].",
           instruction->line, script.name, instruction->unset_variable);
    }
    if (instruction->is_command && bteq::Words(instruction->text).accept("RUN")) runs_files = true;
  }
  return runs_files;
}

}  // namespace

void read_subject(const TomlSection& file, const fs::path& folder, Study& study) {
  if (file.has("workload") && file.has("case")) file.refuse("case", "cannot go with 'workload'.");
  if (const auto name = file.text("workload")) {
    add_workload(find_workload(file, *name, folder), study);
  }
  if (const auto name = file.text("case")) add_case(*name, study);
  for (const std::string& path : file.texts("setup")) {
    study.setup.push_back({path, bteq::read_file(folder / path)});
  }
  for (const std::string& path : file.texts("scripts")) {
    study.scripts.push_back({fs::path(path).stem(), bteq::read_file(folder / path)});
  }
  if (study.scripts.empty()) {
    file.refuse("workload", file.has("workload")
                                ? "has no queries/*.sql to measure."
                                : "or 'case' or 'scripts' must say what to measure.");
  }
  keep_only(file, study.scripts);
}

bool names_variable(const Study& study, const std::string& name) {
  const std::vector<Script> scripts = all_scripts(study);
  return std::any_of(scripts.begin(), scripts.end(), [&](const Script& script) {
    std::string filled = script.text;
    bteq::fill_variables(filled, {{name, ""}});
    return filled != script.text;
  });
}

void check_variables(const Study& study) {
  bteq::Variables variables = variables_at(study, study.points.front());
  variables.emplace("scratch", "scratch");
  bool runs_files = false;
  for (const Script& script : all_scripts(study)) runs_files |= check_script(script, variables);
  if (runs_files) return;

  std::set<std::string> given;
  for (const Point& point : study.points) {
    for (const auto& variable : point.variables) given.insert(variable.first);
    if (point.scale != 1 && study.case_name.empty()) given.insert("scale");
  }
  for (const std::string& name : given) {
    if (names_variable(study, name)) continue;
    fail(ErrorCode::BadSetting,
         "The study sets {0}, which would change nothing: none of its scripts names ${{{0}}}.",
         name);
  }
}

}  // namespace ampsim::tuning::study
