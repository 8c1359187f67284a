#include "record/seal.h"

#include "record/signatures.h"

namespace ferrule::record {

std::string sealWith(const std::string& hash, const LinkState& state) {
    constexpr std::size_t digits = 32;
    auto text = hash + " " + std::to_string(std::min(state.level.value_or(0), signedLevel - 1));
    for (const auto& cable : state.cables) {
        for (const auto& end : cable.ends) {
            text += " " + nameOf(end.plug.status) + " " + nameOf(end.port.status);
        }
    }
    for (const auto& [test, result] : state.tests) {
        text += " " + nameOf(test) + " " + nameOf(result.outcome);
    }
    return sha256(text).substr(0, digits);
}

std::string sealOf(const LinkRecord& record) {
    return record.state.seal.empty() ? sealWith(jsonOf(record.link), record.state) : record.state.seal;
}

} // namespace ferrule::record
