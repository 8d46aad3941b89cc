#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>

namespace ampsim {

// Teradata's number where it has one. Ours start at 9900.
enum class ErrorCode : int {
  NumericOverflow = 2616,
  NumericOverflowInColumn = 2617,
  DivisionByZero = 2618,
  BadCharacter = 2620,
  BadCharacterInColumn = 2621,
  BadArgument = 2622,
  TableNotEmpty = 2636,
  NoPermSpace = 2644,
  NoSpoolSpace = 2646,
  BadSubstring = 2663,
  InvalidDate = 2665,
  InvalidDateInColumn = 2666,
  BadRecord = 2673,
  MissingParentRow = 2700,
  DuplicatePrimaryKey = 2801,
  DuplicateRow = 2802,
  DuplicateSecondaryKey = 2803,
  NotGrouped = 3504,
  ExtraEndTransaction = 3510,
  UserAbort = 3514,
  DuplicateColumnName = 3515,
  BadFormat = 3530,
  BadConversion = 3532,
  IndexExists = 3534,
  NotNumeric = 3535,
  DatabaseNotEmpty = 3552,
  NestedAggregate = 3568,
  MisplacedAggregate = 3569,
  NullInNotNullColumn = 3604,
  NoStatistics = 3624,
  BadOrdinal = 3637,
  SetOperandCount = 3653,
  SetOperandType = 3654,
  SeveralSubqueryRows = 3669,
  Syntax = 3706,
  PrecisionLost = 3754,
  CaseTypeMismatch = 3800,
  NoSuchDatabase = 3802,
  TableExists = 3803,
  ViewExists = 3804,
  MacroExists = 3805,
  NoSuchObject = 3807,
  AmbiguousColumn = 3809,
  NoSuchColumn = 3810,
  NotNullColumnOmitted = 3811,
  TooFewValues = 3812,
  TooManyValues = 3813,
  NoSuchMacro = 3824,
  OrderByNeedsOrdinal = 3848,
  NotATable = 3853,
  DuplicateAlias = 3868,
  BranchWithoutTable = 3888,
  StatementAfterDefinition = 3932,
  Truncation = 3996,
  CheckViolated = 5317,
  BadDateOperation = 5407,
  MisplacedWindow = 5479,
  DatabaseExists = 5612,
  ColumnNotInTable = 5628,
  NoPartition = 5728,
  BadMerge = 5758,
  Untranslatable = 6706,
  InvalidTimestamp = 6760,
  InvalidTime = 6761,
  TopMisuse = 6916,
  IntervalOverflow = 7453,
  SeveralSourceRows = 7547,
  NoMatchingFunction = 9881,

  NotSupported = 9900,
  BadSetting = 9901,
  BadFile = 9902,
  LimitExceeded = 9903,
  // From here on the fault is not the statement's: BTEQ rates these as severe.
  Storage = 9950,
  OutOfMemory = 9951,
  Internal = 9999,
};

// Of a job that ends at once. It is BTEQ's level for a severe error.
inline constexpr int kSevereExitStatus = 12;

// Ends the running statement. Its text is for the user and names the cause.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

// Inside a catch block: whatever was thrown, as an Error.
Error current_error();

[[noreturn]] void throw_error(ErrorCode code, fmt::string_view format, fmt::format_args arguments);

template <class... Arguments>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Arguments...> format,
                       Arguments&&... arguments) {
  throw_error(code, format, fmt::make_format_args(arguments...));
}

// For invariants: a failure here is our fault, never the user's.
inline void ensure(bool holds, const char* invariant) {
  if (!holds) fail(ErrorCode::Internal, "Internal error: expected that {}.", invariant);
}

}  // namespace ampsim
