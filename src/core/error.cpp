#include "core/error.hpp"

#include <new>
#include <system_error>

namespace ampsim {

void throw_error(ErrorCode code, fmt::string_view format, fmt::format_args arguments) {
  throw Error(code, fmt::vformat(format, arguments));
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {ErrorCode::OutOfMemory, "Out of memory."};
  } catch (const std::system_error& error) {
    return {ErrorCode::Storage, error.what()};
  } catch (const std::exception& error) {
    return {ErrorCode::Internal, fmt::format("Internal error: {}.", error.what())};
  }
}

}  // namespace ampsim
