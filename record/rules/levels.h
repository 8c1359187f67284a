#pragma once

#include "record/rules/link_state.h"

namespace ferrule::record {

/// One thing that keeps a link from a level.
struct Lack {
    enum class Kind {
        Planning,
        Pass,
        Serial,
        Module,
        Nic,
        Mate,
        FreshPass,
        Port,
        Testing,
        Errors,
        Signatures
    };

    int level = 2;
    Kind kind = Kind::Planning;
    /// The cable's label, if the lack is about one cable. `end` is set if it is about one end.
    std::string cable;
    std::string end;
    Test test = Test::Loss;
};

/// Whether a job may ask this test of the link. Nobody sends light through a copper cable or a spare leg, or
/// reads a power cord's counters.
[[nodiscard]] bool appliesTo(const Link& link, Test test);

/// What the link lacks for every level, the lowest level first. Empty at L5.
[[nodiscard]] std::vector<Lack> lacksOf(const Link& link, const LinkState& state, const LinkPolicy& policy);

[[nodiscard]] std::optional<int> levelOf(const Link& link, const LinkState& state, const LinkPolicy& policy);

/// Whether the link lacks nothing but signatures, every test that it has had passes, no face was accepted as
/// an exception, and no device whose results do not count has failed one. Such a link is at L5 if it is
/// signed, and at L4 if not.
[[nodiscard]] bool isFlawless(const Link& link, const LinkState& state, const LinkPolicy& policy);

} // namespace ferrule::record
