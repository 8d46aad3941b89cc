#pragma once

#include <span>

#include "core/hardware.hpp"

// What `ampsim calibrate` writes and a prediction reads.
namespace ampsim::tuning::study {

std::string machine_file_text(const Network& network, std::span<const Host> hosts);

// Fails rather than replace a file that is not a machine file.
void write_machine_file(const std::string& path, const std::string& text);

Network read_machine_file(const std::string& path);

}  // namespace ampsim::tuning::study
