#pragma once

#include "core/files/file_system.hpp"
#include "core/host.hpp"
