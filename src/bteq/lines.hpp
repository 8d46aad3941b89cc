#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>

// Where scripts and imported records come from, a line at a time.
namespace ampsim::bteq {

// Gives the next line without its line end, or returns false at the end of the input.
// `in_request` tells an interactive source that the line continues an unfinished request.
using LineSource = std::function<bool(std::string& line, bool in_request)>;

// Each of these accepts CRLF and a byte-order mark.
LineSource lines_of_stream(std::istream& stream);
LineSource lines_of_text(const std::string& text);
// Fails if the file cannot be read.
LineSource lines_of_file(const std::string& path);

void skip_lines(const LineSource& source, uint64_t count);

// The whole of a small file. Fails if it cannot be read.
std::string read_file(const std::string& path);

}  // namespace ampsim::bteq
