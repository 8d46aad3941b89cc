#pragma once

#include <string>

namespace ampsim::bynet {

class Bynet;

// Tells one build from another, in hex.
std::string checksum_of_program();

// Ends the job unless every rank runs the same program file as rank 0, byte for byte. Plans and
// rows travel in forms that only the same build is sure to read aright.
void require_same_build(Bynet& bynet);

}  // namespace ampsim::bynet
