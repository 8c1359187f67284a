#pragma once

#include "app/dialogs/session.h"
#include "record/rules/fiber_path.h"

namespace ferrule::dialogs {

/// A link as the dialogs about its tests see it. `path` points into `whole`, so it cannot be copied.
struct TestedLink {
    TestedLink(Session& session, const std::string& label);
    TestedLink(const TestedLink&) = delete;
    TestedLink& operator=(const TestedLink&) = delete;

    /// Every fiber is missing from the result of a test that was never made.
    [[nodiscard]] record::TestResult resultOf(record::Test test) const;
    [[nodiscard]] std::string wordsOn(record::Test test) const;

    /// The wavelength at which loss is measured: the user's choice, or else the link's own.
    [[nodiscard]] int wavelengthNm() const;
    /// Whether the light for a loss reading goes in at the link's last end. A breakout has several, so never.
    [[nodiscard]] bool isLitFromFarEnd() const { return setup.fromFarEnd && !path.isBreakout(); }
    /// The end to record with a loss reading. Empty stands for the link's first end.
    [[nodiscard]] EndKey fromEnd() const { return isLitFromFarEnd() ? path.last.front()->key : EndKey(); }

    record::LinkPolicy policy;
    TestSetup setup;
    record::LinkRecord whole;
    record::FiberPath path;
};

} // namespace ferrule::dialogs
