#include "core/error.hpp"

#include <new>
#include <system_error>

#include "core/host.hpp"

namespace ampsim {
namespace {

// A fault that is not the statement's lies with one machine of many, so its error says which.
Error arisen_here(ErrorCode code, std::string message) {
  const bool is_local =
      code == ErrorCode::Storage || code == ErrorCode::OutOfMemory || code == ErrorCode::Internal;
  return {code, is_local ? with_host(std::move(message)) : message};
}

}  // namespace

void throw_error(ErrorCode code, fmt::string_view format, fmt::format_args arguments) {
  throw arisen_here(code, fmt::vformat(format, arguments));
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return arisen_here(ErrorCode::OutOfMemory, "Out of memory.");
  } catch (const std::system_error& error) {
    return arisen_here(ErrorCode::Storage, error.what());
  } catch (const std::exception& error) {
    return arisen_here(ErrorCode::Internal, fmt::format("Internal error: {}.", error.what()));
  }
}

}  // namespace ampsim
