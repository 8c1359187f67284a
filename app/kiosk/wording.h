#pragma once

#include "workflow/station.h"

#include <QCoreApplication>

namespace ferrule::kiosk {

/// The record's values in the user's language.
class Wording {
    Q_DECLARE_TR_FUNCTIONS(Wording)

public:
    /// "Fiber 7: 9.1 µm spot in zone A."
    [[nodiscard]] static QString whatIsWrong(const Reason& reason);

    /// "Dry clean and look again."
    [[nodiscard]] static QString whatToDo(const Reason& reason);

    [[nodiscard]] static QString of(const Finding& finding);
    [[nodiscard]] static QString of(record::Status status);
    [[nodiscard]] static QString of(const record::FaceType& type);
    [[nodiscard]] static QString of(imaging::Advice advice);

    /// The most pressing thing that a verdict does not say itself; empty if there is none.
    [[nodiscard]] static QString remarkOn(const workflow::StationView& view);

private:
    [[nodiscard]] static QString cause(const Reason& reason);
};

} // namespace ferrule::kiosk
