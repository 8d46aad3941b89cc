#pragma once

#include "amp/amp_group.hpp"

namespace ampsim::bynet {
class Bynet;
}

namespace ampsim::amp {

// Runs the step's pipeline on this rank's AMPs, lowest first, and takes the rows where its sink
// says. Throws the first error, but only once no other rank can be left waiting.
void feed_sink(const plans::Step& step, AmpGroup& group, bynet::Bynet& bynet,
               std::vector<plans::TableChange>& changes, std::vector<Batch>& answer);

}  // namespace ampsim::amp
