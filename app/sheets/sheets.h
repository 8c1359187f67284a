#pragma once

#include "app/sheets/desk.h"
#include "workflow/people.h"

/// The sheets that can be reached from another file.
namespace ferrule::sheets {

// people_sheets.cpp
Sheet who(Desk& desk);
Sheet ownAccess(Desk& desk);
Sheet leadSignIn(Desk& desk);
Sheet people(Desk& desk, const workflow::Lead& lead);

// shift_sheets.cpp
Sheet menu(Desk& desk);
Sheet undo(Desk& desk);
void confirmsMatings(Desk& desk);
Sheet lessons(Desk& desk);

// place_sheets.cpp
Sheet halls(Desk& desk);
Sheet plugsIn(Desk& desk, const record::Area& area);
Sheet search(Desk& desk);
Sheet rework(Desk& desk);

// plug_sheets.cpp
Sheet plugMenu(Desk& desk);
/// Asks for the new part's serial, and replaces it.
Action replaces(const workflow::FaceChoice& face, record::PartKind kind);

// link_sheets.cpp
Sheet link(Desk& desk, const std::string& label);
Sheet latest(Desk& desk);

// fault_sheets.cpp
Sheet faultGuide(Desk& desk, const std::string& label);

// test_sheets.cpp
Sheet tests(Desk& desk, const std::string& label);

// lead_sheets.cpp
Sheet leadMenu(Desk& desk, const workflow::Lead& lead);

// flag_sheets.cpp
Sheet flagged(Desk& desk);

// setup_sheets.cpp
Sheet policy(Desk& desk, const workflow::Lead& lead);
Sheet scopes(Desk& desk);

} // namespace ferrule::sheets
