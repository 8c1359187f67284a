#pragma once

#include "workflow/people.h"

/// What only a crew lead does.
namespace ferrule::workflow {

struct Instruction {
    record::Ruling ruling = record::Ruling::CleanAgain;
    std::string reason;
    std::string owner; ///< Of the rework; anybody's if empty.
};

/// Throws Failure if the cable's link no longer has the seal that it had when the crew lead looked at it: a
/// sync may have brought a FAIL that an exception would cover unseen.
void checkUnchanged(const OpenJob& open, const std::string& label, const std::string& seal);

/// On all of the faces, or on none.
std::vector<Saved> decide(const OpenJob& open, const Lead& lead, const std::vector<FaceChoice>& faces,
                          const Instruction& decision);

/// For a job with no server: grants another device the power to work on it.
void admitDevice(const OpenJob& open, const Lead& lead, const std::string& device);

/// Holds every part of the lot, wherever it is, or releases them.
void holdLot(const OpenJob& open, const Lead& lead, const record::LotHold& hold);

/// Saves the policy as `change` leaves it, if that is any different.
void changePolicy(const OpenJob& open, const Lead& lead, const std::function<void(record::Policy&)>& change);

/// Keeps a site's own limits with the job, so that the policy can name them. Returns their ID.
std::string addProfile(const OpenJob& open, record::Policy& policy, const std::string& file);
/// Adds a site's own module types to the policy, each in the place of one that has a name in common with it.
/// Returns how many the file has.
std::size_t addModules(record::Policy& policy, const std::string& file);

} // namespace ferrule::workflow
