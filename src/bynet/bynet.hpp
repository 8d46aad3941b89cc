#pragma once

namespace ampsim::bynet {

class Bynet;

}  // namespace ampsim::bynet
