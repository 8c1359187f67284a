#include "tests/support/samples.h"

#include "core/files.h"
#include "drivers/practice_picture.h"
#include "imaging/picture.h"
#include "workflow/data_folder.h"
#include "workflow/import.h"

#include <fstream>

namespace ferrule::test {

const std::string_view smallSchedule =
    "Cable ID,A Cabinet,A Device,A Port,B Cabinet,B Device,B Port,Connector,Fiber,Length (m)\n"
    "M1,R1,S1,NIC1,R9,LEAF,J01-A,MPO-12/APC,OS2,5\n"
    "M2,R1,S1,NIC2,R9,LEAF,J01-B,MPO-12/APC,OS2,5\n"
    "L1,R2,S2,MGMT,R8,OOB,7,LC/UPC,OM4,12.5\n";

Scratch::Scratch() : path_(fs::temp_directory_path() / ("ferrule-test-" + record::randomHex(8))) {
    fs::create_directories(path_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path Scratch::write(const fs::path& name, std::string_view bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

std::string contentOf(const fs::path& file) {
    return readFile(file, largestPictureFile).orThrow(file.string());
}

std::string facePng(Connector connector, PracticeFace::Flaw flaw, std::uint32_t seed) {
    return imaging::frameAsFile(
        drivers::drawPracticeFace({connector, flaw, connector == Connector::Lc ? 1 : 7, seed}));
}

Site::Site() {
    (void)workflow::importSchedule({store.folder(), scratch.write("site.csv", smallSchedule)});
    job = workflow::pickJob(store, {});
}

record::Store& Site::admit(const std::string& name, record::Power power) {
    auto& device = *devices.emplace_back(std::make_unique<record::Store>(scratch / name));
    store.append(job.id, record::subject::authority, {}, record::Grant{device.deviceKey(), power});
    copyEvents(store, device);
    return device;
}

record::FaceState Site::plug(record::Store& device, const std::string& label, const std::string& end) const {
    const auto cable = workflow::cableToWorkOn(on(device), label);
    return cable.stateOf(*cable.cable().end(end)).plug;
}

record::EventId Site::clean(record::Store& device, const std::string& label, const std::string& end) const {
    return workflow::recordCleaning(on(device), {label, end}, "Kim").event;
}

record::EventId Site::inspect(record::Store& device, Verdict verdict, const std::string& label,
                              const std::string& end) const {
    const auto record = workflow::cableToWorkOn(on(device), label);
    const auto& planned = *record.cable().end(end);
    record::Inspection inspection{
        .face = {label, end, planned.key, record::Side::Plug, planned.type, planned.place},
        .allowedCleanings = device.policyOf(job.id).allowedCleanings,
        .profileFile = device.evidence().keep("limits"),
        .grade = {verdict}};
    return workflow::recordInspection(on(device), {{label, end}, std::move(inspection)}, "Kim").event;
}

std::vector<record::SignedEvent> Site::eventsOf(record::Store& device) const {
    std::vector<record::SignedEvent> events;
    device.log().forEach(job.id, [&](const record::SignedEvent& event) { events.push_back(event); });
    return events;
}

void Site::copyEvents(record::Store& from, record::Store& to) const {
    if (const auto arrival = to.receive(eventsOf(from)); !arrival.refused.empty()) {
        throw Failure(arrival.refused.front());
    }
}

} // namespace ferrule::test
