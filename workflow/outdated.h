#pragma once

#include "core/result.h"

namespace ferrule::workflow {

/// The record has changed since the user was shown what they now act on. The caller should show it again.
class Outdated : public Failure {
public:
    using Failure::Failure;
};

} // namespace ferrule::workflow
