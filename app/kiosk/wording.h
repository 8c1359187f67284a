#pragma once

#include "record/link_state.h"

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

private:
    [[nodiscard]] static QString cause(const Reason& reason);
};

} // namespace ferrule::kiosk
