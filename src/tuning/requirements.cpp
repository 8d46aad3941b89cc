#include "tuning/requirements.hpp"

#include "tuning/phrases.hpp"

namespace ampsim::tuning {
namespace {

std::string all_accounts(const Side& side) {
  std::string text;
  for (const std::string& account : side.accounts) text += account + "\n";
  return text;
}

void judge_side(const SideRequirements& required, const Side& side, const Side& after,
                std::vector<Verdict>& verdicts) {
  const auto add = [&](bool met, const std::string& requirement, bool is_timed = false) {
    verdicts.push_back({fmt::format("{}: {}", side.title, requirement), met, is_timed});
  };
  const auto add_ratio = [&](const RequiredRatio& ratio, bool is_least) {
    const double found = ratio.measure->ratio(side.total.figures, after.total.figures);
    add(is_least ? found >= ratio.bound : found <= ratio.bound,
        fmt::format("{} at {} {:g} times After's (here {})", ratio.measure->noun,
                    is_least ? "least" : "most", ratio.bound, readable_ratio(found)),
        ratio.measure->unit == Unit::Seconds);
  };
  for (const RequiredRatio& ratio : required.at_least) add_ratio(ratio, true);
  for (const RequiredRatio& ratio : required.at_most) add_ratio(ratio, false);

  const std::string accounts = all_accounts(side);
  for (const std::string& phrase : required.phrases) {
    add(shows(accounts, phrase), phrase.starts_with('!')
                                     ? fmt::format("no \"{}\"", phrase.substr(1))
                                     : fmt::format("\"{}\"", phrase));
  }
  if (const std::optional<std::string>& phrase = required.more_often) {
    const size_t here = count_phrase(accounts, *phrase);
    const size_t there = count_phrase(all_accounts(after), *phrase);
    add(here > there,
        fmt::format("\"{}\" more often than After (here {} and {})", *phrase, here, there));
  }

  const std::optional<Error>& error = side.total.error;
  if (required.fails_with) {
    add(error && error->code() == required.fails_with && !after.total.error,
        fmt::format("failure {}, while After succeeds", static_cast<int>(*required.fails_with)));
  } else if (&side != &after) {
    add(!error && side.differences.empty() != required.results_differ,
        required.results_differ ? "a result other than After's" : "the same result as After");
  }
}

}  // namespace

std::vector<Verdict> judge(const Requirements& requirements, const Comparison& comparison) {
  std::vector<Verdict> verdicts;
  judge_side(requirements.before, comparison.before, comparison.after, verdicts);
  judge_side(requirements.after, comparison.after, comparison.after, verdicts);
  for (size_t index = 0; index < comparison.variants.size(); ++index) {
    judge_side(requirements.variants[index], comparison.variants[index], comparison.after,
               verdicts);
  }
  return verdicts;
}

bool ran_as_intended(const Requirements& requirements, const Comparison& comparison) {
  const std::optional<Error>& error = comparison.before.total.error;
  return !comparison.after.total.error &&
         (!error || error->code() == requirements.before.fails_with);
}

}  // namespace ampsim::tuning
