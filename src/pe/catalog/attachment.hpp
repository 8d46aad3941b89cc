#pragma once

#include "pe/catalog/catalog_file.hpp"
#include "plans/command.hpp"

// What the AMPs are told of the catalog.
namespace ampsim::pe {

class Dispatcher;

plans::AttachDatabase attachment_of(const DatabaseFolder& folder,
                                    const DatabaseProperties& properties);

// Of the table and its secondary indexes.
plans::TableFiles stored_files(const Table& table);

// Removes every file that `catalog` does not name, so it must be the committed one.
void sweep_files(Dispatcher& dispatcher, const Catalog& catalog);

// For commands that remove files. One that stays behind does no harm, and the next start sweeps it,
// so a failure is only logged.
void tidy_up(Dispatcher& dispatcher, const plans::Command& command);

}  // namespace ampsim::pe
