#include <re2/re2.h>

#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"
#include "expr/values/character_set.hpp"
#include "expr/values/text_cursor.hpp"

namespace ampsim::expr {
namespace {

std::string without_white_space(Text pattern) {
  std::string compact;
  for (size_t index = 0; index < pattern.size(); ++index) {
    const bool escaped = index > 0 && pattern[index - 1] == '\\';
    if (escaped || std::isspace(static_cast<uint8_t>(pattern[index])) == 0)
      compact += pattern[index];
  }
  return compact;
}

std::shared_ptr<const RE2> compile_pattern(Text pattern, Text flags) {
  RE2::Options options;
  options.set_log_errors(false);
  std::string source(pattern);
  for (const char flag : flags) {
    switch (flag) {
      case 'i':
      case 'c': options.set_case_sensitive(flag == 'c'); break;
      case 'n': options.set_dot_nl(true); break;
      case 'm': source.insert(0, "(?m)"); break;
      case 'x': source = without_white_space(source); break;
      case 'l': break;  // Concerns only texts longer than any VARCHAR.
      default:
        fail(ErrorCode::BadArgument, "'{}' is not a match argument: use i, c, n, m or x.", flags);
    }
  }
  auto compiled = std::make_shared<const RE2>(source, options);
  if (compiled->ok()) return compiled;
  const bool perl_only = compiled->error_code() == RE2::ErrorBadPerlOp ||
                         compiled->error_code() == RE2::ErrorBadNamedCapture;
  fail(perl_only ? ErrorCode::NotSupported : ErrorCode::BadArgument,
       "Invalid regular expression '{}': {}.{}", pattern, compiled->error(),
       perl_only ? " Look-ahead and look-behind are not supported; capture a group with "
                   "REGEXP_REPLACE instead."
                 : "");
}

// Walks through the matches in one text after another, keeping the latest compiled pattern.
class Matcher {
 public:
  void use(Text pattern, OptionalText flags) {
    if (regex_ && pattern == pattern_ && flags.value_or("") == flags_) return;
    regex_ = compile_pattern(pattern, flags.value_or(""));
    pattern_ = pattern;
    flags_ = flags.value_or("");
  }

  bool matches_whole(Text text) const {
    return regex_->Match(text, 0, text.size(), RE2::ANCHOR_BOTH, nullptr, 0);
  }

  void start(Text text, OptionalNumber position, bool with_groups) {
    if (position.value_or(1) < 1)
      fail(ErrorCode::BadArgument, "A position must be at least 1, not {}.", *position);
    text_ = text;
    next_ = first_characters(text, position.value_or(1) - 1).size();
    groups_.resize(with_groups ? 1 + regex_->NumberOfCapturingGroups() : 1);
  }

  bool advance() {
    if (next_ > text_.size() || !regex_->Match(text_, next_, text_.size(), RE2::UNANCHORED,
                                               groups_.data(), static_cast<int>(groups_.size()))) {
      return false;
    }
    next_ = end();
    if (Text rest = text_.substr(next_); group(0).empty())
      next_ += rest.empty() ? 1 : take_character(rest).size();
    return true;
  }

  bool advance(OptionalNumber occurrence) {
    if (occurrence.value_or(1) < 1)
      fail(ErrorCode::BadArgument, "An occurrence must be at least 1, not {}.", *occurrence);
    for (int64_t left = occurrence.value_or(1); left > 0; --left) {
      if (!advance()) return false;
    }
    return true;
  }

  Text group(size_t number) const {
    return number < groups_.size() ? Text(groups_[number].data(), groups_[number].size()) : Text();
  }
  size_t begin() const { return groups_[0].data() - text_.data(); }
  size_t end() const { return begin() + groups_[0].size(); }

 private:
  std::string pattern_;
  std::string flags_;
  std::shared_ptr<const RE2> regex_;
  Text text_;
  size_t next_ = 0;
  std::vector<re2::StringPiece> groups_;
};

Vector similar(Matcher& matcher, const Call& call) {
  return map_rows(call, [&](Text text, Text pattern, OptionalText flags) {
    matcher.use(pattern, flags);
    return matcher.matches_whole(text);
  });
}

Vector matching_text(Matcher& matcher, const Call& call) {
  return map_rows(call,
                  [&](Text text, Text pattern, OptionalNumber position, OptionalNumber occurrence,
                      OptionalText flags) -> OptionalText {
                    matcher.use(pattern, flags);
                    matcher.start(text, position, false);
                    if (!matcher.advance(occurrence)) return {};
                    return matcher.group(0);
                  });
}

Vector matching_position(Matcher& matcher, const Call& call) {
  return map_rows(call, [&](Text text, Text pattern, OptionalNumber position,
                            OptionalNumber occurrence, OptionalNumber after, OptionalText flags) {
    matcher.use(pattern, flags);
    matcher.start(text, position, false);
    if (!matcher.advance(occurrence)) return 0;
    return static_cast<int>(count_characters(
               text.substr(0, after.value_or(0) == 0 ? matcher.begin() : matcher.end()))) +
           1;
  });
}

// \1 to \9 stand for groups, and a backslash makes any other character plain.
void append_replacement(std::string& result, Text replacement, const Matcher& matcher) {
  for (TextCursor cursor(replacement); !cursor.at_end();) {
    const bool escaped = cursor.rest().size() > 1 && cursor.take('\\');
    if (int number = 0; escaped && cursor.take_number(number, 1, 1)) {
      result += matcher.group(number);
    } else {
      result += cursor.take_byte();
    }
  }
}

Vector replace_matches(Matcher& matcher, const Call& call) {
  std::string result;
  const auto replace_in = [&](Text text, Text pattern, OptionalText given, OptionalNumber position,
                              OptionalNumber occurrence, OptionalText flags) -> Text {
    const Text replacement = given.value_or("");
    const bool has_escapes = std::count(replacement.begin(), replacement.end(), '\\') > 0;
    matcher.use(pattern, flags);
    matcher.start(text, position, has_escapes);
    const bool all = occurrence.value_or(0) == 0;
    result.clear();
    size_t copied = 0;
    for (bool found = matcher.advance(all ? 1 : *occurrence); found;
         found = all && matcher.advance()) {
      result += text.substr(copied, matcher.begin() - copied);
      append_replacement(result, replacement, matcher);
      check_text_length(result);
      copied = matcher.end();
    }
    return result.append(text.substr(copied));
  };
  return map_rows(call, replace_in);
}

template <Vector (*kKernel)(Matcher&, const Call&)>
PreparedKernel with_matcher(const Expression& /*call*/) {
  return [matcher = Matcher()](const Call& call) mutable { return kKernel(matcher, call); };
}

Expression type_replacement(Expression call) {
  take_null_as_empty(call, 2);
  const uint64_t length = call.arguments[0].type.length;
  const uint64_t inserted = call.arguments.size() > 2 ? call.arguments[2].type.length : 0;
  // Each place may match, and each two characters of the replacement may copy a group.
  return typed_as_text(std::move(call), length + (2 * length + 1) * inserted);
}

}  // namespace

std::vector<Function> regular_expression_functions() {
  const Parameter text = Takes::Text;
  const Parameter number = optional(Takes::Integer);
  const Parameter flags = optional(Takes::UnpaddedText);
  return {
      {"regexp_similar", {text, text, flags}, returns(kInteger), with_matcher<similar>, kCanFail},
      {"regexp_substr",
       {text, text, number, number, flags},
       as_long_as_first,
       with_matcher<matching_text>,
       kCanFail},
      {"regexp_instr",
       {text, text, number, number, number, flags},
       returns(kInteger),
       with_matcher<matching_position>,
       kCanFail},
      {"regexp_replace",
       {text, text, optional(Takes::Text), number, number, flags},
       type_replacement,
       with_matcher<replace_matches>,
       kCanFail},
  };
}

}  // namespace ampsim::expr
