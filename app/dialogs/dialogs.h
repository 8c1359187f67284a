#pragma once

#include "app/dialogs/session.h"
#include "imaging/labels/aim.h"
#include "workflow/actions/people.h"

/// The dialogs that can be reached from another file.
namespace ferrule::dialogs {

// pieces.cpp
void goBack(Session& session);

// people_dialogs.cpp
Dialog who(Session& session);
/// Asks for a new PIN twice, since the digits are hidden as they are typed.
Dialog newPin(const std::string& name, const Answer& then);
Dialog ownAccess(Session& session);
Dialog leadSignIn(Session& session);
/// Makes the dialog's main action need the PIN of a crew lead of a real job. Returns the dialog unchanged if
/// the open job has no crew lead, or the device has no real job.
Dialog allowedByLead(Session& session, Dialog dialog);
Dialog people(Session& session, const workflow::Lead& lead);

// shift_dialogs.cpp
Dialog menu(Session& session);
Dialog undo(Session& session);

// handheld_dialogs.cpp
Dialog handheldSettings(Session& session);
/// Sets the language of whoever is working. With nobody signed in, it sets the device's.
Dialog languageChoice(Session& session);

// lesson_dialogs.cpp
Dialog lessons(Session& session);

// work_dialogs.cpp
/// What waits for whoever is working: rework, moved plugs, and their assignments.
[[nodiscard]] std::vector<Row> myWorkRows(const Session& session);
/// How many of those rows are to be put right, which leaves out the assignments.
[[nodiscard]] int countToRedo(const Session& session);
Dialog myWork(Session& session);
Dialog assignments(Session& session, const workflow::Lead& lead);

// blocked_dialogs.cpp
Dialog whyBlocked(Session& session, const workflow::FaceChoice& face);
Dialog blockedPlugs(Session& session, const workflow::Lead& lead);

// place_dialogs.cpp
Dialog halls(Session& session);
/// A hall's cabinets, or the drawing of a cabinet.
Dialog place(Session& session, const record::Area& area);
Dialog plugsIn(Session& session, const record::Area& area);
/// The cabinets that a bundle runs to, each of which can be worked in.
Dialog cabinetsOfBundle(Session& session, const record::Detail& bundle);
[[nodiscard]] Dialog plugsWith(Session& session, const record::Detail& detail);
Dialog search(Session& session);
/// Closes all dialogs, and makes this the place where the technician works.
[[nodiscard]] Action worksIn(const record::Area& area, const std::optional<record::Detail>& bundle = {});

// remedy_dialogs.cpp
Dialog rework(Session& session);

// plug_dialogs.cpp
Dialog plugMenu(Session& session);
/// Asks what kind of plug a cable has that is not in the plan.
Dialog connectorChoice(Session& session);
/// Asks for the new part's serial, and records the replacement.
Action replaces(const workflow::FaceChoice& face, record::PartKind kind);

// probe_dialogs.cpp
/// Without a crew lead, the probe counts only in a job that allows such probes already.
Dialog ownProbe(Session& session, const std::optional<workflow::Lead>& lead);

// link_dialogs.cpp
Dialog link(Session& session, const std::string& label);
Dialog latest(Session& session);

// fault_dialogs.cpp
Dialog faultGuide(Session& session, const std::string& label);

// test_dialogs.cpp
Dialog tests(Session& session, const std::string& label);

// result_dialogs.cpp
Dialog traces(Session& session, const std::string& label);
Dialog counters(Session& session, const std::string& label);
Dialog miswirings(Session& session);

// attach_dialogs.cpp
Dialog testFiles(Session& session);
/// Asks for a test file or a folder of them to attach. If `label` is empty, each file is matched to its own
/// link.
Action attaches(const std::string& label, std::optional<record::Test> as = {});

// import_dialogs.cpp
/// Asks for a schedule, which revises the open job's plan or, with no job open, makes a job.
void importsSchedule(Session& session);
Dialog siteLists(Session& session);

// label_dialogs.cpp
/// Offers to bind a scanned label to a planned cable. Does nothing unless `text` has just opened an unknown
/// cable and the plan has cables with no ID.
void offerBinding(Session& session, const std::string& text);
Dialog labelsFor(Session& session, const std::string& label);
Dialog labelsByCabinet(Session& session);

// device_dialogs.cpp
Dialog devices(Session& session);

// scope_trial_dialogs.cpp
/// Anybody may try the scope. Saving its profile asks for a crew lead's PIN, unless `isByLead`.
Action triesScope(bool isByLead);

// meter_dialogs.cpp
Action measures(const std::string& label);

// scan_dialogs.cpp
/// Handles a scan that no dialog asked for: closes all dialogs, and opens what was scanned.
void enterText(Session& session, const std::string& text);
/// Answers the prompt with `text`, if the dialog with this serial is still on top.
void submitText(Session& session, int serial, const std::string& text);
/// Handles a scan from any reader, whichever dialog is open. `draft` is the content of the prompt's text box,
/// including the scanned keys.
void takeScan(Session& session, const drivers::Scan& scan, const std::string& draft = {});
Dialog aiming(Session& session);
void takeAimed(Session& session, const imaging::AimedLabels& labels);

// sync_dialogs.cpp
Dialog syncing(Session& session);
/// "Sending events: 120 of 900", or what is unsent and whether room is short.
[[nodiscard]] std::string syncSummary(const Session& session);
/// False if the text is no invitation.
bool offersToJoin(Session& session, const std::string& text);
/// Requests the first of `files` from the server if this device lacks it. Returns the message to show while
/// waiting, or an empty string if there is nothing to wait for.
std::string fetches(const Session& session, const std::vector<std::string>& files);
/// A row for each other job of the same site.
[[nodiscard]] std::vector<Row> twinRows(const Session& session, const workflow::Lead& lead);

// handover_dialogs.cpp
Dialog openItems(Session& session);
Dialog handover(Session& session, const workflow::Lead& lead, const record::Area& area);

// lead_dialogs.cpp
Dialog leadMenu(Session& session, const workflow::Lead& lead);

// take_back_dialogs.cpp
Dialog takingBack(Session& session, const workflow::Lead& lead);

// repair_dialogs.cpp
/// The dialog that says that the record needs a repair, runs the repair at one touch, and shows the result.
[[nodiscard]] Builder repairing();

// flag_dialogs.cpp
Dialog flagged(Session& session);

// policy_dialogs.cpp
Dialog policy(Session& session, const workflow::Lead& lead);

// setup_dialogs.cpp
Dialog scopes(Session& session);

} // namespace ferrule::dialogs
