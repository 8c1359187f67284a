#include "workflow/present/instrument_json.h"

#include "core/say.h"
#include "core/text.h"

#include <fmt/core.h>

namespace ferrule::workflow {
namespace {

Json contentJson(const formats::Trace& trace) {
    using Checksum = formats::Trace::Checksum;
    auto events = Json::array();
    for (const auto& event : trace.events) {
        events.push_back({{"distance_m", event.distanceM},
                          {"loss_db", event.lossDb},
                          {"reflectance_db", event.reflectanceDb},
                          {"slope_db_per_km", event.slopeDbPerKm},
                          {"saturated", event.saturated},
                          {"is_end", event.isEnd}});
    }
    return {{"version", fmt::format("{}.{:02}", trace.version / 100, trace.version % 100)},
            {"maker", orNull(trace.maker)},
            {"model", orNull(trace.model)},
            {"serial", orNull(trace.serial)},
            {"cable", orNull(trace.cableId)},
            {"fiber", orNull(trace.fiberId)},
            {"wavelength_nm", trace.wavelengthNm},
            {"pulse_ns", trace.pulseNs},
            {"group_index", trace.groupIndex},
            {"points", trace.points},
            {"launch_m", trace.launchM > 0 ? Json(trace.launchM) : Json()},
            {"events", events},
            {"total_loss_db", trace.totalLossDb},
            {"return_loss_db", trace.returnLossDb},
            {"checksum_ok",
             trace.checksum == Checksum::NotRecorded ? Json() : Json(trace.checksum == Checksum::Right)},
            {"remarks", trace.oddities}};
}

Json contentJson(const formats::PortReport& port) {
    const auto& health = port.health;
    auto warnings = Json::array();
    for (const auto& warning : health.warnings) {
        warnings.push_back(warning.lane > 0 ? fmt::format("lane {}: {}", warning.lane, warning.text)
                                            : warning.text);
    }

    return {{"tool", port.tool},
            {"device", orNull(port.device)},
            {"port", orNull(port.port)},
            {"state", orNull(port.state)},
            {"speed", orNull(port.speed)},
            {"speed_gbps", port.speedGbps},
            {"width", health.width > 0 ? Json(health.width) : Json()},
            {"lid", port.lid > 0 ? Json(port.lid) : Json()},
            {"guid", port.guid > 0 ? Json(fmt::format("{:#018x}", port.guid)) : Json()},
            {"raw_ber", health.rawBer},
            {"effective_ber", health.effectiveBer},
            {"symbol_ber", health.symbolBer},
            {"errors", port.errors},
            {"symbol_errors", port.symbolErrors},
            {"flaps", port.flaps},
            {"recoveries", port.recoveries},
            {"warnings", warnings},
            {"loopback", health.inLoopback},
            {"rx_dbm", health.rxDbm},
            {"tx_dbm", health.txDbm},
            {"module_part", orNull(health.modulePart)},
            {"module_serial", orNull(health.moduleSerial)},
            {"neighbor_device", orNull(port.neighborDevice)},
            {"neighbor_port", orNull(port.neighborPort)}};
}

Json contentJson(const formats::LossTable& table) {
    auto results = Json::array();
    for (const auto& it : table.results) {
        results.push_back({{"cable", orNull(it.cable)},
                           {"position", it.position},
                           {"wavelength_nm", it.wavelengthNm},
                           {"loss_db", it.lossDb},
                           {"dark", it.dark},
                           {"return_loss_db", it.returnLossDb},
                           {"tester_fails", it.testerFails},
                           {"arrives_at", it.arrivesAt},
                           {"polarity", it.polarity == 0 ? Json() : Json(std::string(1, it.polarity))}});
    }
    return {{"results", results}, {"factory", table.isFactoryData}};
}

Json contentJson(const formats::FabricTable& table) {
    auto ports = Json::array();
    for (const auto& port : table.ports) {
        ports.push_back(contentJson(port));
    }
    return {{"ports", ports}};
}

Json contentJson(const formats::OtherFile& other) {
    throw Failure(joined({"it is no OTDR trace, port report, loss table or fabric table", other.why}, "; "));
}

} // namespace

Json instrumentFileJson(const formats::InstrumentFile& content) {
    auto fields = std::visit([](const auto& it) { return contentJson(it); }, content);
    fields["unread"] = formats::unreadOf(content);
    return fields;
}

} // namespace ferrule::workflow
