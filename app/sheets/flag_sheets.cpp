#include "app/sheets/pieces.h"

// What was recorded and flagged, for the crew lead to go through.
namespace ferrule::sheets {
namespace {

Sheet withFlag(Desk& desk, record::Flag flag) {
    constexpr int most = 500;
    Sheet sheet{words::of(flag)};
    for (const auto& label : desk.job().store.cache().flags().labelsWith(desk.jobId(), flag, most)) {
        sheet.rows.push_back({label, {}, opens(link, label), "flag"});
    }
    sheet.hint = sheet.rows.size() == most ? say("The latest {}", most) : "";
    return sheet;
}

Sheet passedTwice(Desk& desk) {
    Sheet sheet{say("One plug under two labels")};
    for (const auto& [face, other] : desk.job().store.cache().passedTwice(desk.jobId())) {
        sheet.rows.push_back({face.label + " " + face.endName,
                              say("Looks like the plug of {}", other.label + " " + other.endName),
                              opens(link, face.label), "flag"});
    }
    return sheet;
}

} // namespace

Sheet flagged(Desk& desk) {
    auto& cache = desk.job().store.cache();
    Sheet sheet{say("Flagged")};
    if (const auto twice = cache.passedTwice(desk.jobId()); !twice.empty()) {
        sheet.rows.push_back(
            {say("One plug under two labels"), say("Plugs: {}", twice.size()), opens(passedTwice), "flag"});
    }
    for (const auto& [flag, count] : cache.flags().counts(desk.jobId())) {
        sheet.rows.push_back({words::of(flag), say("Cables: {}", count), opens(withFlag, flag), "flag"});
    }
    sheet.hint = sheet.rows.empty() ? say("Nothing is flagged.") : "";
    return sheet;
}

} // namespace ferrule::sheets
