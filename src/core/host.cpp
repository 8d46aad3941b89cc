#include "core/host.hpp"

#include <unistd.h>

#include <array>

namespace ampsim {

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::string with_host(std::string message) {
  constexpr const char* kOpening = " (Host ";
  if (message.find(kOpening) == std::string::npos) message += kOpening + host_name() + ".)";
  return message;
}

}  // namespace ampsim
